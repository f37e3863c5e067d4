module example.com/arcline/bench/lingo

go 1.26.0

require github.com/chewxy/lingo v0.0.0-20200918122423-491e816b48d4

require (
	github.com/awalterschulze/gographviz v0.0.0-20190221210632-1e9ccb565bca // indirect
	github.com/chewxy/hm v1.0.0 // indirect
	github.com/chewxy/math32 v1.0.0 // indirect
	github.com/gogo/protobuf v1.2.1 // indirect
	github.com/golang/protobuf v1.2.0 // indirect
	github.com/google/flatbuffers v1.10.0 // indirect
	github.com/leesper/go_rng v0.0.0-20171009123644-5344a9259b21 // indirect
	github.com/pkg/errors v0.8.1 // indirect
	github.com/xtgo/set v1.0.0 // indirect
	golang.org/x/text v0.3.0 // indirect
	gonum.org/v1/gonum v0.0.0-20190221132855-8ea67971a689 // indirect
	gorgonia.org/cu v0.9.0-beta // indirect
	gorgonia.org/dawson v1.1.0 // indirect
	gorgonia.org/gorgonia v0.9.1 // indirect
	gorgonia.org/tensor v0.9.0-beta // indirect
	gorgonia.org/vecf32 v0.7.0 // indirect
	gorgonia.org/vecf64 v0.7.0 // indirect
)
