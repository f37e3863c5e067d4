package main

import (
	"strings"
	"testing"
	"testing/fstest"
)

func TestWritesFormsWithTheCommonerLemmaFirst(t *testing.T) {
	dir := fstest.MapFS{}
	for name, text := range map[string]string{
		"cntlist.rev": "leaf%1:20:00:: 1 20\nleave%1:28:00:: 1 3\n",
		"data.noun":   "  1 The licence.\n00000001 20 n 03 leaf 0 leave 0 Rosa 0 000 | x\n",
		"data.verb":   "00000001 30 v 05 mow 0 vie 0 blog 0 fee 0 feed 0 000 | x\n",
		"data.adj":    "00000001 00 a 02 mown 0 wet(p) 0 000 | x\n",
		"noun.exc":    "leaves leaf\n",
		"verb.exc":    "fed feed\nmown mow\n",
		"data.adv":    "", "adj.exc": "", "adv.exc": "",
	} {
		dir[name] = &fstest.MapFile{Data: []byte(text)}
	}
	var out strings.Builder
	if err := write(&out, dir); err != nil {
		t.Fatal(err)
	}
	for line, want := range map[string]bool{
		"# The licence.\n": true, "leaves\tleaf\t" + plural + "\nleaves\tleave\t": true, "\nvying\tvie\t": true, "\nblogged\tblog\t": true,
		"\nbloggin'\tblog\t": true, "\nfed\tfeed\t" + past: true, "\nwettest\twet\t": true, "\nfeed\tfee\t": false, "Rosa": false,
		"\nmown\tmow\t": true, "\nmown\tmown\t": false,
	} {
		if strings.Contains(out.String(), line) != want {
			t.Errorf("has %q: %t", line, !want)
		}
	}
	dir["data.adv"].Data = []byte("00000001 02 r 09 soon\n")
	if err := write(&out, dir); err == nil || !strings.HasPrefix(err.Error(), "data.adv:1: ") {
		t.Errorf("error = %v", err)
	}
}
