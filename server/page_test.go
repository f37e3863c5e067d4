package server

import (
	"cmp"
	"context"
	"encoding/xml"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
)

// openBrowser runs chromium from PATH, or the program that ARCLINE_CHROMIUM names.
func openBrowser(t *testing.T) context.Context {
	program, err := exec.LookPath(cmp.Or(os.Getenv("ARCLINE_CHROMIUM"), "chromium"))
	if err != nil || testing.Short() {
		t.Skip("needs Chromium, and no -short:", err)
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(program), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // Chromium has no sandbox for root
		chromedp.WindowSize(1200, 900))
	ctx, expire := context.WithTimeout(context.Background(), time.Minute)
	t.Cleanup(expire)
	ctx, stop := chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(stop)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(closeTab)
	return ctx
}

func TestPage(t *testing.T) {
	site, downloads := httptest.NewServer(shared), t.TempDir()
	t.Cleanup(site.Close)
	ctx := openBrowser(t)
	do := func(steps ...chromedp.Action[chromedp.Void]) {
		t.Helper()
		if err := chromedp.Do(ctx, steps...); err != nil {
			t.Fatal(err)
		}
	}
	await := func(condition string) {
		t.Helper()
		if _, err := chromedp.Run(ctx, chromedp.Poll[bool]("Boolean("+condition+")", chromedp.WithPollingInterval(20*time.Millisecond))); err != nil {
			t.Fatalf("%s: %v", condition, err)
		}
	}
	submit := func(field, text string) {
		t.Helper()
		must(chromedp.Run(ctx, chromedp.Evaluate[string](`document.getElementById("`+field+`").value = ""`)))
		do(chromedp.SendKeys(chromedp.ID(field), text), chromedp.Click(chromedp.ID("parse")))
	}
	download := func(button, name string) string {
		t.Helper()
		do(chromedp.Click(chromedp.ID(button)))
		for ; ctx.Err() == nil; time.Sleep(20 * time.Millisecond) {
			if data, _ := os.ReadFile(filepath.Join(downloads, name)); len(data) > 0 {
				return string(data)
			}
		}
		t.Fatal(name, "was not downloaded")
		return ""
	}

	do(chromedp.Navigate(site.URL))
	must(chromedp.CallBrowser(ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: downloads}))
	await(`document.querySelector("svg .arc")`)

	const markup = `Type </text><img src=x onerror=document.title=1> &amp; <b>go</b>.`
	const text = "The dog chased the cat.\n\n" + markup
	submit("text", text)
	await("[...document.querySelectorAll('figcaption')].slice(1).map(c => c.textContent).join('').replaceAll(' ', '') == `" + strings.ReplaceAll(markup, " ", "") + "`")
	await("[...document.querySelectorAll('.form')].map(c => c.textContent).join('').endsWith(`" + strings.ReplaceAll(markup, " ", "") + "`)")
	await(`!document.querySelector("img, b, parsererror") && document.title == "Arcline"`)
	await(`document.querySelector("li").textContent == "The dog → chase → the cat"`)

	box := must(chromedp.Run(ctx, chromedp.Evaluate[struct{ X, Y float64 }](`document.querySelectorAll(".form")[2].getBoundingClientRect().toJSON()`)))
	do(chromedp.MouseEvent("mouseMoved", box.X+9, box.Y+9))
	await(`/lemma: chase .*Tense=Past/.test(document.getElementById("features").textContent)`)

	submit("pattern", "{lemma:chase} >obj {}=what")
	await(`[...document.querySelectorAll(".match .form")].map(f => f.textContent) == "chased,cat"`)
	if path := os.Getenv("ARCLINE_SCREENSHOT"); path != "" {
		if err := os.WriteFile(path, must(chromedp.Run(ctx, chromedp.CaptureScreenshot())), 0o644); err != nil {
			t.Error(err)
		}
	}

	if got := download("conllu", "trees.conllu"); got != result(t, form("tokenizer&tagger&parser", text)) {
		t.Errorf("downloaded\n%s", got)
	}
	var picture struct {
		Forms []string `xml:"svg>g>g>text"`
	}
	if err := xml.Unmarshal([]byte(download("svg", "trees.svg")), &picture); err != nil || len(picture.Forms) < 20 || picture.Forms[2] != "dog" {
		t.Errorf("downloaded %q, %v", picture, err)
	}

	submit("pattern", "{} >")
	await(`document.getElementById("error").textContent.includes("column")`)
	await(`performance.getEntriesByType("resource").every(r => r.name.startsWith(location.origin))`)
}
