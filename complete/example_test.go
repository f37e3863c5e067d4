package complete_test

import (
	"context"
	"fmt"
	"log"

	"example.com/arcline/complete"
)

func Example() {
	files := []complete.File{ // or complete.ReadFolder(dir)
		{Path: "read.py", Text: "import os\nname = os.path.basename(file)\n"},
		{Path: "write.py", Text: "import os\nstem = os.path.basename(target)\n"},
	}
	model, err := complete.Train(context.Background(), files, complete.DefaultConfig())
	if err != nil {
		log.Fatal(err)
	}
	best := complete.NewCompleter(model).Suggest("new.py", "title = os.path.b")[0]
	fmt.Println(best.Typed, "→", best.Text)
	// Output: b → basename
}
