// Package browser lets a test use a page in real Chromium, with the mouse and the keyboard, through the DevTools protocol.
package browser

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"acceptance/acceptance-tools/internal/testkit"
)

// Tab is the one tab of a Chromium that ends with the test.
type Tab struct {
	t       *testing.T
	orders  *os.File
	replies *os.File
	reader  *bufio.Reader
	session string
	lastID  int
	// Incidents has each script error, dialog, refusal by the page's policy, and request for anything but a page.
	Incidents []string
}

type params = map[string]any

// Start starts Chromium, with a window of a laptop's size in light colours.
func Start(t *testing.T) *Tab {
	t.Helper()
	cmd := exec.Command(testkit.Tool(t, "chromium"), "--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
		"--disable-background-networking", "--disable-component-update", "--disable-sync", "--remote-debugging-pipe",
		"--user-data-dir="+t.TempDir())
	if os.Geteuid() == 0 { // Chromium's sandbox refuses to start as root.
		cmd.Args = append(cmd.Args, "--no-sandbox")
	}
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir()}
	itsOrders, orders, err := os.Pipe()
	testkit.Must(t, err)
	replies, itsReplies, err := os.Pipe()
	testkit.Must(t, err)
	cmd.ExtraFiles = []*os.File{itsOrders, itsReplies}
	cmd.Stderr = &strings.Builder{} // Wait then also waits for its helpers, which write into its folder.
	cmd.WaitDelay = time.Minute
	testkit.Must(t, cmd.Start())
	_, _ = itsOrders.Close(), itsReplies.Close()
	t.Cleanup(func() {
		_ = orders.Close() // That ends it.
		_, _ = cmd.Wait(), replies.Close()
	})

	tab := &Tab{t: t, orders: orders, replies: replies, reader: bufio.NewReader(replies)}
	var target struct{ TargetID, SessionID string }
	tab.call("Target.createTarget", params{"url": "about:blank"}, &target)
	tab.call("Target.attachToTarget", params{"targetId": target.TargetID, "flatten": true}, &target)
	tab.session = target.SessionID
	for _, domain := range []string{"Page", "Runtime", "Network", "Log"} {
		tab.call(domain+".enable", params{}, nil)
	}
	tab.Emulate(1280, "light")
	return tab
}

// In returns the tab for use in a subtest.
func (b *Tab) In(t *testing.T) *Tab {
	outer := b.t
	b.t = t
	t.Cleanup(func() { b.t = outer })
	return b
}

func (b *Tab) call(method string, arguments params, result any) {
	b.t.Helper()
	b.lastID++
	order := params{"id": b.lastID, "method": method, "params": arguments}
	if b.session != "" {
		order["sessionId"] = b.session
	}
	text, err := json.Marshal(order)
	testkit.Must(b.t, err)
	_, err = b.orders.Write(append(text, 0))
	testkit.Must(b.t, err)
	testkit.Must(b.t, b.replies.SetReadDeadline(time.Now().Add(2*time.Minute)))
	for {
		var message struct {
			ID                    int
			Method                string
			Params, Result, Error json.RawMessage
		}
		text, err := b.reader.ReadBytes(0)
		testkit.Must(b.t, err)
		testkit.Must(b.t, json.Unmarshal(text[:len(text)-1], &message))
		switch {
		case message.ID != b.lastID:
			b.noteEvent(message.Method, string(message.Params))
			continue
		case message.Error != nil:
			b.t.Fatalf("%s: %s", method, message.Error)
		case result != nil:
			testkit.Must(b.t, json.Unmarshal(message.Result, result))
		}
		return
	}
}

func (b *Tab) noteEvent(method, details string) {
	isIncident := method == "Runtime.exceptionThrown" || method == "Page.javascriptDialogOpening" ||
		method == "Log.entryAdded" && strings.Contains(details, `"level":"error"`) ||
		method == "Network.requestWillBeSent" && !strings.Contains(details, `"type":"Document"`)
	if isIncident {
		b.Incidents = append(b.Incidents, method+": "+details)
	}
}

// Emulate sets the window's width, and the colour scheme that the reader prefers.
func (b *Tab) Emulate(width int, scheme string) {
	b.call("Emulation.setDeviceMetricsOverride", params{"width": width, "height": 844, "deviceScaleFactor": 1, "mobile": false}, nil)
	b.call("Emulation.setEmulatedMedia", params{"features": []params{{"name": "prefers-color-scheme", "value": scheme}}}, nil)
}

// Visit loads an address, as one that is pasted into a new tab.
func (b *Tab) Visit(address string) {
	b.t.Helper()
	b.navigate("Page.navigate", params{"url": "about:blank"})
	b.navigate("Page.navigate", params{"url": address})
}

// Reload loads the page again.
func (b *Tab) Reload() {
	b.t.Helper()
	b.navigate("Page.reload", params{})
}

func (b *Tab) navigate(method string, arguments params) {
	b.t.Helper()
	Eval[bool](b, `window.isTheOldPage = true`)
	b.call(method, arguments, nil)
	b.Until(`!window.isTheOldPage && document.readyState === "complete"`)
}

// Eval returns the value of a JavaScript expression, in which all(selector) gives the elements that can be seen.
func Eval[T any](b *Tab, expression string) T {
	b.t.Helper()
	const all = `const all = selector => [...document.querySelectorAll(selector)].filter(node => node.checkVisibility());`
	var reply struct {
		Result           struct{ Value T }
		ExceptionDetails json.RawMessage
	}
	b.call("Runtime.evaluate", params{"expression": "{" + all + expression + "}", "returnByValue": true}, &reply)
	if reply.ExceptionDetails != nil {
		b.t.Fatalf("%s: %s", expression, reply.ExceptionDetails)
	}
	return reply.Result.Value
}

// Until waits until a JavaScript condition holds.
func (b *Tab) Until(condition string) {
	b.t.Helper()
	testkit.Eventually(b.t, condition, func() bool { return Eval[bool](b, "Boolean("+condition+")") })
}

// Texts returns the text of each element that a selector finds, and that can be seen.
func (b *Tab) Texts(selector string) []string {
	b.t.Helper()
	return Eval[[]string](b, fmt.Sprintf(`all(%q).map(node => node.innerText.trim())`, selector))
}

// Text returns all of Texts, each on a line.
func (b *Tab) Text(selector string) string {
	b.t.Helper()
	return strings.Join(b.Texts(selector), "\n")
}

// Click scrolls to the first element that a selector finds and that has the text, and clicks on its start.
func (b *Tab) Click(selector, text string) {
	b.t.Helper()
	node := fmt.Sprintf(`all(%q).find(node => node.textContent.includes(%q))`, selector, text)
	b.Until(node)
	point := Eval[struct{ X, Y float64 }](b, `const node = `+node+`; node.scrollIntoView({block: "center"});
		const box = node.getClientRects()[0]; ({X: box.left + 6, Y: box.top + 8})`)
	for _, kind := range []string{"mousePressed", "mouseReleased"} {
		b.call("Input.dispatchMouseEvent", params{"type": kind, "x": point.X, "y": point.Y, "button": "left", "clickCount": 1}, nil)
	}
}

// Press presses keys, one after the other. Each is a character, Tab, Enter or End.
func (b *Tab) Press(keys ...string) {
	b.t.Helper()
	for _, key := range keys {
		event := params{"type": "keyDown", "key": key, "text": key}
		if code, isNamed := map[string]int{"Tab": 9, "Enter": 13, "End": 35}[key]; isNamed {
			event["windowsVirtualKeyCode"], event["text"] = code, map[string]string{"Enter": "\r"}[key]
		}
		b.call("Input.dispatchKeyEvent", event, nil)
		event["type"] = "keyUp"
		b.call("Input.dispatchKeyEvent", event, nil)
	}
}

// Type presses the key of each character.
func (b *Tab) Type(text string) {
	b.t.Helper()
	b.Press(strings.Split(text, "")...)
}

// Screenshot saves what the window shows as NAME.png, in the folder that ACCEPTANCE_SCREENSHOTS names, if it is set.
func (b *Tab) Screenshot(name string) {
	b.t.Helper()
	if dir := os.Getenv("ACCEPTANCE_SCREENSHOTS"); dir != "" {
		var shot struct{ Data []byte }
		b.call("Page.captureScreenshot", params{}, &shot)
		testkit.Write(b.t, filepath.Join(dir, name+".png"), string(shot.Data))
	}
}
