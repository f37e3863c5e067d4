package dep_test

import (
	"fmt"
	"log"
	"slices"
	"testing"

	"example.com/arcline/dep"
	"example.com/arcline/english"
	"example.com/arcline/syntax"
	"example.com/arcline/transition"
)

func TestTraceReplaysToTheParse(t *testing.T) {
	model, err := english.Model()
	if err != nil {
		t.Fatal(err)
	}
	sentences, err := model.Parse(t.Context(), "A letter came today that nobody had expected, and we read it twice.")
	if err != nil {
		t.Fatal(err)
	}
	s := sentences[0]
	trace, err := dep.New(model.Parser).Trace(s)
	if err != nil || !slices.Equal(trace.Words, s.Words) {
		t.Fatalf("the traced parse differs; error = %v", err)
	}
	var state transition.State
	state.Reset(len(s.Words))
	for i, step := range trace.Steps {
		if top := int(state.Stack(0)); step.Stack[len(step.Stack)-1] != top || step.Features[0].Word != top {
			t.Errorf("step %d: %+v", i, step)
		}
		move := step.Choices[0]
		if id := state.Apply(transition.Move{Kind: move.Kind}); id != transition.None {
			if w := s.Words[id-1]; w.Deprel != move.Label || w.Head != int(state.Node(id).Head) {
				t.Errorf("step %d: %v attached %+v", i, move, w)
			}
		}
	}
	if !state.Done() {
		t.Error("the moves do not finish the tree")
	}
}

func ExampleParser_Trace() {
	model, err := english.Model()
	if err != nil {
		log.Fatal(err)
	}
	trace, err := dep.New(model.Parser).Trace(&syntax.Sentence{Words: []syntax.Word{{Form: "She"}, {Form: "left"}}})
	if err != nil {
		log.Fatal(err)
	}
	for _, step := range trace.Steps {
		fmt.Println(step.Stack, step.Buffer, step.Choices[0])
	}
	// Output:
	// [0] [1 2] Shift
	// [0 1] [2] Shift
	// [0 1 2] [] Left(nsubj)
	// [0 2] [] Root(root)
}
