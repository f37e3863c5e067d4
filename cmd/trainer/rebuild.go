package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"runtime"
	"slices"

	"example.com/arcline/internal/recipe"
)

type rebuildCommand struct {
	Languages []string `arg:"" optional:"" name:"language" help:"Codes such as de. With none, only the base that they share is trained."`
	Data      string   `required:"" type:"existingdir" placeholder:"DIR" help:"The folder that holds languages/ and treebanks/."`
	Work      string   `required:"" placeholder:"DIR" help:"Where each step's result is kept. Finished steps are skipped."`
	Out       string   `default:"." placeholder:"DIR" help:"Where german/de.arcline and the like are replaced. The default is the current folder."`
	Unihan    string   `default:"/usr/share/unicode/Unihan_Variants.txt.bz2" placeholder:"FILE" help:"The table of Traditional characters, for zh. The default is ${default}."`
	Unidic    string   `default:"/usr/share/mecab/dic/unidic/lex_3_1.csv" placeholder:"FILE" help:"The words of UniDic, for ja. The default is ${default}."`
	Workers   uint16   `placeholder:"N" help:"The most processors to use. The default is all."`

	SampleWords  int `default:"28000" placeholder:"N" help:"Words of each treebank for the base. The default is ${default}."`
	BaseWords    int `default:"2400000" placeholder:"N" help:"Words that the base sees in training. The default is ${default}."`
	TeacherWords int `default:"800000" placeholder:"N" help:"Words that a teacher sees. The default is ${default}."`
	LabelWords   int `default:"600000" placeholder:"N" help:"Words of text that it labels. The default is ${default}."`
	StudentWords int `default:"10000000" placeholder:"N" help:"Words that a student sees. The default is ${default}."`
}

func (c *rebuildCommand) Run(ctx context.Context) error {
	runtime.GOMAXPROCS(min(int(c.Workers), runtime.GOMAXPROCS(0)))
	if min(c.SampleWords, c.BaseWords, c.TeacherWords, c.LabelWords, c.StudentWords) < 1 {
		return errors.New("numbers of words must be at least 1")
	}
	var recipes []recipe.Recipe
	for _, code := range c.Languages {
		i := slices.IndexFunc(recipe.Recipes, func(r recipe.Recipe) bool { return r.Code == code })
		if i < 0 {
			return fmt.Errorf("there is no recipe for the language %q", code)
		}
		recipes = append(recipes, recipe.Recipes[i])
	}
	b := recipe.Builder{
		Data: c.Data, Work: c.Work, Out: c.Out, Unihan: c.Unihan, UniDic: c.Unidic, Workers: int(c.Workers), Log: log.New(os.Stderr, "", log.Ltime),
		Budget: recipe.Budget{SampleWords: c.SampleWords, BaseWords: c.BaseWords, TeacherWords: c.TeacherWords, LabelWords: c.LabelWords, StudentWords: c.StudentWords},
	}
	if len(recipes) == 0 {
		_, err := b.Base(ctx)
		return err
	}
	fmt.Print(recipe.ScoresHeader)
	for _, r := range recipes {
		rows, err := b.Build(ctx, r)
		if err != nil {
			return err
		}
		fmt.Print(rows)
	}
	return nil
}
