package pretrained

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"example.com/arcline/internal/transformer/tiny"
)

// A hub serves the model some/tiny, to be downloaded into an empty cache.
type hub struct {
	*httptest.Server
	served, cached string
	requests       atomic.Int32
	weights        atomic.Pointer[http.HandlerFunc] // if set, answers for the weights
}

func newHub(t *testing.T) *hub {
	h := &hub{served: tiny.Write(t, "roberta", 1)}
	files := http.StripPrefix("/some/tiny/resolve/main/", http.FileServer(http.Dir(h.served)))
	h.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h.requests.Add(1)
		if fault := h.weights.Load(); fault != nil && strings.HasSuffix(r.URL.Path, ".safetensors") {
			(*fault)(w, r)
			return
		}
		files.ServeHTTP(w, r)
	}))
	t.Cleanup(h.Close)
	t.Setenv("HF_ENDPOINT", h.URL+"/")
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(name, t.TempDir())
	}
	cache, err := os.UserCacheDir()
	must(t, err)
	h.cached = filepath.Join(cache, "arcline", "encoders", "some", "tiny")
	return h
}

func TestDownloadsOnce(t *testing.T) {
	h := newHub(t)
	var bar strings.Builder
	for range 2 {
		_, err := Open(t.Context(), "some/tiny", Options{Progress: &bar})
		must(t, err)
	}
	if n := h.requests.Load(); n != 3 || !strings.Contains(bar.String(), "model.safetensors") {
		t.Errorf("%d requests, and the bar %q", n, &bar)
	}
}

func TestFailedDownloadLeavesNothing(t *testing.T) {
	defer func(old time.Duration) { patience = old }(patience)
	patience = time.Second
	for message, fault := range map[string]http.HandlerFunc{
		"404": http.NotFound,
		"unexpected EOF": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Length", "100")
			_, _ = w.Write([]byte("short"))
		},
		"web page":        func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("<html>Sign in")) },
		"stopped sending": func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() },
	} {
		h := newHub(t)
		h.weights.Store(&fault)
		_, err := Open(t.Context(), "some/tiny", Options{})
		wantError(t, err, message, "Download\n  "+h.URL+"/some/tiny/resolve/main/model.safetensors\nand put each in "+h.cached)
		if left, _ := os.ReadDir(h.cached); len(left) != 2 {
			t.Errorf("%s: the cache holds %v", message, left)
		}
		h.weights.Store(nil)
		_, err = Open(t.Context(), "some/tiny", Options{})
		must(t, err)
	}
}

func TestFilesPutInPlaceNeedNoNetwork(t *testing.T) {
	h := newHub(t)
	_, err := Open(t.Context(), "some/other", Options{})
	wantError(t, err, "main/config.json\n", "main/tokenizer.json\n", "main/model.safetensors\n", filepath.Dir(h.cached))
	must(t, os.CopyFS(h.cached, os.DirFS(h.served)))
	_, err = Open(t.Context(), "some/tiny", Options{})
	if must(t, err); h.requests.Load() != 1 {
		t.Error("files in the cache were asked for")
	}
}

func TestRefusalComesBeforeTheWeights(t *testing.T) {
	h := newHub(t)
	must(t, os.WriteFile(filepath.Join(h.served, "config.json"), []byte(`{"model_type":"gpt2"}`), 0o644))
	_, err := Open(t.Context(), "some/tiny", Options{})
	wantError(t, err, `"gpt2" is not supported`)
	_, err = Open(t.Context(), "roberta-base", Options{})
	if wantError(t, err, "neither a folder nor a name"); h.requests.Load() != 1 {
		t.Error("more than the config was asked for")
	}
}

func TestDownloadIsCancelled(t *testing.T) {
	newHub(t)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Open(ctx, "some/tiny", Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
