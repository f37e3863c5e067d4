// Command gen writes the assembly of package kernel. Run it with
// "go generate ./internal/kernel". It is a module of its own so that users of
// the library do not depend on avo.
package main

import "github.com/mmcloughlin/avo/build"

func main() {
	for _, set := range []instructionSet{avx512, avx2} {
		for _, k := range elementwise {
			emitElementwise(set, k)
		}
	}
	for _, p := range products {
		p.emit()
	}
	emitTranspose()
	emitPairColumns()
	emitPairRows()
	build.Generate()
}
