package server_test

import (
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"

	"example.com/arcline/english"
	"example.com/arcline/server"
)

func ExampleNew() {
	model, err := english.Model()
	if err != nil {
		log.Fatal(err)
	}
	handler, err := server.New([]server.Model{{ID: "english", Model: model}}, server.Options{})
	if err != nil {
		log.Fatal(err)
	}
	site := httptest.NewServer(handler)
	defer site.Close()

	answer, err := http.Get(site.URL + "/models")
	if err != nil {
		log.Fatal(err)
	}
	defer answer.Body.Close()
	fmt.Println(answer.Status)
	_, _ = io.Copy(os.Stdout, answer.Body)
	// Output:
	// 200 OK
	// {"default_model":"english","models":{"english":["tokenizer","tagger","parser"]}}
}
