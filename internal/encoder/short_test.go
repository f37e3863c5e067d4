package encoder

import (
	"strings"
	"testing"
)

func TestShortsDifferWhereFormsDo(t *testing.T) {
	seen := map[Short]string{}
	for n := range 18 {
		forms := []string{strings.Repeat("\x00", n)}
		for i := range n {
			forms = append(forms, forms[0][:i]+"\xff"+forms[0][i+1:])
		}
		for _, form := range forms {
			s := Shorten(form)
			if s.Fits() != (n <= 15) {
				t.Fatalf("%q: Fits is %v", form, s.Fits())
			}
			if other, ok := seen[s]; ok && s.Fits() {
				t.Fatalf("%q and %q are the same Short", form, other)
			}
			seen[s] = form
		}
	}
}

func TestLongCyrillicFormsFit(t *testing.T) {
	seen := map[Short]string{}
	for form, fits := range map[string]bool{
		"библиотека": true, "библиотеки": true, "Библиотека": true, "библиотекаЀ": true, "ȱȸȱȻȸȾɂȵȺȰ": true,
		"достопримечательность": false, "библиотека-2": false, "библиотекéé": false,
	} {
		s := Shorten(form)
		if other, ok := seen[s]; s.Fits() != fits || ok && fits {
			t.Errorf("%s: Fits is %t, and it is the same as %q", form, s.Fits(), other)
		}
		seen[s] = form
	}
}
