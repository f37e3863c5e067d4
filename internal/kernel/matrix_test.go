package kernel

import (
	"slices"
	"strings"
	"testing"
	"unsafe"
)

func TestViews(t *testing.T) {
	m := New[int](3, 4)
	for i := range m.Data {
		m.Data[i] = i
	}
	if got := m.Columns(1, 3).Slice(1, 3).Row(1); !slices.Equal(got, []int{9, 10}) {
		t.Errorf("got %v", got)
	}
	if empty := m.Columns(1, 3).Slice(3, 3); empty.Rows != 0 {
		t.Errorf("got %v", empty)
	}
}

func TestResizeAlignsAndReuses(t *testing.T) {
	for n := 2; n < 100; n++ {
		m := New[uint8](n, 3)
		first := &m.Data[0]
		m.Resize(1, 2)
		m.Resize(3, n)
		if uintptr(unsafe.Pointer(first))%cacheLine != 0 || first != &m.Data[0] || m.Stride != n {
			t.Fatalf("%d rows: storage at %p, then %p with stride %d", n, first, &m.Data[0], m.Stride)
		}
	}
}

func TestWrongShapesPanic(t *testing.T) {
	square, wide, short := New[float32](4, 4), New[float32](4, 5), Floats{make([]float32, 15), 4, 4, 4}
	var p Packed
	p.Pack(square)
	w, a := NewWeights(make([]int8, 16), make([]float32, 4), 4, 4), New[uint8](4, 4)
	for name, call := range map[string]func(){
		"wide input":      func() { MatMul(square, wide, &p, Floats{}) },
		"short output":    func() { MatMul(short, square, &p, Floats{}) },
		"wide bias":       func() { MatMul(square, square, &p, wide.Slice(0, 1)) },
		"two-row addend":  func() { MatMul(square, square, &p, square.Slice(0, 2)) },
		"negative stride": func() { MatMul(square, Floats{square.Data, 4, 4, -4}, &p, Floats{}) },
		"transposed":      func() { MatMulT(square, wide, &p) },
		"short PackT":     func() { new(Packed).PackT(short) },
		"few row scales":  func() { MatMul8(square, a, make([]float32, 3), w, Floats{}) },
		"few weights":     func() { NewWeights(make([]int8, 15), make([]float32, 4), 4, 4) },
		"lengths":         func() { Axpy(wide.Data, 1, square.Data) },
		"narrow gates":    func() { LSTM8(a, square, square) },
		"empty ArgMax":    func() { ArgMax(nil) },
	} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if message, _ := recover().(string); !strings.HasPrefix(message, "kernel: ") {
					t.Errorf("got panic %q", message)
				}
			}()
			call()
		})
	}
}

func TestSteadyStateAllocatesNothing(t *testing.T) {
	eachPath(t, func(t *testing.T) {
		var p Packed
		x, y, gates, a := New[float32](9, 9), New[float32](9, 9), New[float32](9, 36), New[uint8](9, 9)
		w := NewWeights(make([]int8, 81), make([]float32, 9), 9, 9)
		// Many runs, since under the race detector a pool drops some of its items.
		if n := testing.AllocsPerRun(400, func() {
			p.Pack(x)
			MatMul(y, x, &p, y)
			p.PackT(x)
			MatMulT(y, x, &p)
			MatMul8(y, a, nil, w, y)
			LSTM8(a, x, gates)
			Softmax(y.Data)
		}); n != 0 {
			t.Errorf("%g allocations", n)
		}
	})
}

func TestChoosePath(t *testing.T) {
	if choose("go") != &goPath || choose("") != paths[0] || choose("absent") != paths[0] {
		t.Error("a name must choose its path, and any other the fastest")
	}
}
