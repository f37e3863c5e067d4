package arcline_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"io"
	"strings"
	"testing"

	"example.com/arcline"
	"example.com/arcline/train"
	"example.com/arcline/treebank"
)

// tinyModel returns the file of a real model that is mostly structure, not weights.
func tinyModel(t testing.TB) []byte {
	t.Helper()
	sentences, config := readTrees(t, rows(`1 Dogs dog NOUN NNS Number=Plur 4 nsubj _ _
2-3 don't _ _ _ _ _ _ _ _
2 do do AUX VBP _ 4 aux _ _
3 n't not PART RB _ 4 advmod _ _
4 sing sing VERB VB _ 0 root _ SpaceAfter=No
5 . . PUNCT . _ 4 punct _ _

`)), train.Default()
	config.Epochs, config.LexerEpochs, config.Layers = 1, 1, 1
	config.Width, config.Buckets, config.Units, config.TagUnits, config.Wide, config.CubeUnits = 4, 8, 4, 4, 4, 4
	trainer, err := train.New(train.Options{Train: sentences, Dev: sentences, Config: config, Workers: 1})
	if err != nil {
		t.Fatal(err)
	}
	m, err := trainer.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	var file bytes.Buffer
	if err := m.Write(&file); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// reseal corrects a file's checksums, so that damage reaches the code behind them.
// docs/formats.md has the layout.
func reseal(file []byte) {
	table := crc32.MakeTable(crc32.Castagnoli)
	binary.LittleEndian.PutUint32(file[12:], crc32.Checksum(file[64:], table))
	binary.LittleEndian.PutUint32(file[60:], crc32.Checksum(file[:60], table))
}

func TestDamagedModelsAreRefusedWithTheCause(t *testing.T) {
	good := tinyModel(t)
	flipped, later := bytes.Clone(good), bytes.Clone(good)
	flipped[len(good)/2] ^= 1
	later[8]++
	for cause, file := range map[string][]byte{"empty": nil, "truncated": good[:len(good)-1], "checksum": flipped, "version": later} {
		if m, err := arcline.Read(bytes.NewReader(file)); m != nil || err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%v, want %s", err, cause)
		}
	}
	reseal(flipped)
	if _, err := arcline.Decode(flipped); err != nil && strings.Contains(err.Error(), "checksum") {
		t.Errorf("reseal does not fit the layout: %v", err)
	}
}

// FuzzDecode patches a model near the start of one of its sections. What still loads
// must give trees.
func FuzzDecode(f *testing.F) {
	good := tinyModel(f)
	var sections []int // the starts of their heads and of their data
	for at := 64; at < len(good); {
		size, name := binary.LittleEndian.Uint64(good[at:]), binary.LittleEndian.Uint32(good[at+8:])
		data := (at + 16 + int(name) + 63) &^ 63
		sections, at = append(sections, at, data), data+int(size)
	}
	for i := 0; i < len(sections); i += 3 {
		f.Add(uint8(i), uint8(i%16), []byte{0xff, 0xff, 0xff, 0x7f}[:1+i%4])
	}
	f.Fuzz(func(t *testing.T, section, offset uint8, patch []byte) {
		file := bytes.Clone(good)
		copy(file[min(sections[int(section)%len(sections)]+int(offset), len(file)):], patch)
		reseal(file)
		m, err := arcline.Decode(file)
		if err != nil {
			return
		}
		for _, s := range parse(t, m, "Dogs don't sing. Cats can't, 東京 says.") {
			if err := treebank.CheckTree(s); err != nil && m.Parser != nil {
				t.Error(err)
			}
		}
		if err := m.Write(io.Discard); err != nil {
			t.Error(err)
		}
	})
}
