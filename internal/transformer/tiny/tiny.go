// Package tiny writes a small transformer with random weights, for tests.
package tiny

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// The model's shape. A window holds Positions tokens.
const (
	Layers    = 4
	Width     = 32
	Positions = 32
	inner     = 48
)

// Write makes a temporary folder called "tiny" that holds a model of the kind "roberta"
// or "bert". The same seed gives the same weights.
func Write(t testing.TB, kind string, seed uint64) (dir string) {
	t.Helper()
	tokenizer, vocabulary := wordPieces()
	positions := Positions
	if kind == "roberta" {
		tokenizer, vocabulary = bytePairs()
		positions += 2
	}
	config := object{
		"model_type": kind, "hidden_size": Width, "intermediate_size": inner, "num_attention_heads": 4,
		"num_hidden_layers": Layers, "max_position_embeddings": positions, "type_vocab_size": 1,
		"vocab_size": vocabulary, "pad_token_id": 1,
	}
	w := weights{rng: rand.New(rand.NewPCG(seed, 0)), prefix: kind + ".", table: object{}}
	w.add("embeddings.word_embeddings.weight", 0, vocabulary, Width)
	w.add("embeddings.position_embeddings.weight", 0, positions, Width)
	w.add("embeddings.token_type_embeddings.weight", 0, 1, Width)
	w.norm("embeddings")
	for i := range Layers {
		at := fmt.Sprintf("encoder.layer.%d.", i)
		for _, name := range []string{"self.query", "self.key", "self.value", "output.dense"} {
			w.dense(at+"attention."+name, Width, Width)
		}
		w.norm(at + "attention.output")
		w.dense(at+"intermediate.dense", Width, inner)
		w.dense(at+"output.dense", inner, Width)
		w.norm(at + "output")
	}

	dir = filepath.Join(t.TempDir(), "tiny")
	check := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	marshal := func(o object) []byte {
		data, err := json.Marshal(o)
		check(err)
		return data
	}
	table := marshal(w.table)
	tensors := append(append(binary.LittleEndian.AppendUint64(nil, uint64(len(table))), table...), w.data...)
	check(os.Mkdir(dir, 0o755))
	for name, data := range map[string][]byte{"config.json": marshal(config), "tokenizer.json": marshal(tokenizer), "model.safetensors": tensors} {
		check(os.WriteFile(filepath.Join(dir, name), data, 0o644))
	}
	return dir
}

type object = map[string]any

func number(subwords []string) object {
	ids := object{}
	for id, s := range subwords {
		ids[s] = id
	}
	return ids
}

func bytePairs() (tokenizer object, size int) {
	subwords := strings.Fields("<s> <pad> </s> <unk> Ġt he Ġthe in ing")
	for r := '!'; r < 0x144; r++ { // all that spell a byte, and a few more
		subwords = append(subwords, string(r))
	}
	return object{
		"pre_tokenizer": object{"type": "ByteLevel"},
		"model":         object{"vocab": number(subwords), "merges": []any{"Ġ t", "h e", "Ġt he", "i n", []string{"in", "g"}}},
	}, len(subwords)
}

func wordPieces() (tokenizer object, size int) {
	subwords := strings.Fields("[UNK] [PAD] [CLS] [SEP] the ##ing")
	for r := '!'; r <= '~'; r++ {
		subwords = append(subwords, string(r), "##"+string(r))
	}
	return object{
		"normalizer":    object{"type": "BertNormalizer", "clean_text": true, "handle_chinese_chars": true, "lowercase": true},
		"pre_tokenizer": object{"type": "BertPreTokenizer"},
		"model":         object{"vocab": number(subwords), "continuing_subword_prefix": "##", "max_input_chars_per_word": 100},
	}, len(subwords)
}

type weights struct {
	rng    *rand.Rand
	prefix string
	table  object
	data   []byte
}

func (w *weights) add(name string, mean float32, shape ...int) {
	n, from := 1, len(w.data)
	for _, size := range shape {
		n *= size
	}
	values := make([]float32, n)
	for i := range values {
		values[i] = mean + 0.15*float32(w.rng.NormFloat64())
	}
	w.data, _ = binary.Append(w.data, binary.LittleEndian, values) // fails only for types of no fixed size
	w.table[w.prefix+name] = object{"dtype": "F32", "shape": shape, "data_offsets": []int{from, len(w.data)}}
}

func (w *weights) dense(name string, in, out int) {
	w.add(name+".weight", 0, out, in)
	w.add(name+".bias", 0, out)
}

func (w *weights) norm(name string) {
	w.add(name+".LayerNorm.weight", 1, Width)
	w.add(name+".LayerNorm.bias", 0, Width)
}
