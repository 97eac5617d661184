package terminal

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gdamore/tcell/v2"
	"go.uber.org/goleak"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/asteroids"
	"github.com/morula-engine/morula/core/gems"
	"github.com/morula-engine/morula/net/client"
	"github.com/morula-engine/morula/net/server"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// patience is far longer than anything here takes on a busy machine.
const patience = time.Minute

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func serve(t *testing.T, settings core.Values, lag string) (url string, stop func()) {
	s, err := server.New(server.Config{Logger: slog.New(slog.DiscardHandler), Lag: lag, Seed: 1, Rooms: []server.Room{
		{Name: "gems", Game: gems.Definition()}, {Name: "rocks", Game: asteroids.Definition(), Settings: settings},
	}})
	check(t, err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	served := make(chan error)
	go func() { served <- s.Serve(ctx, listener, nil) }()
	stop = sync.OnceFunc(func() {
		cancel()
		check(t, <-served)
	})
	t.Cleanup(stop)
	return "http://" + listener.Addr().String(), stop
}

// player is a person at a simulated screen.
type player struct {
	tcell.SimulationScreen
	t     *testing.T
	ended func() error

	mu    sync.Mutex
	shown string
	// shrinkAfterRead makes the window tiny just after its size is next read.
	shrinkAfterRead atomic.Bool
}

func play(t *testing.T, options Options) *player {
	p := &player{SimulationScreen: tcell.NewSimulationScreen("UTF-8"), t: t}
	check(t, p.Init())
	result := make(chan error)
	go func() { result <- Play(t.Context(), p, options) }()
	p.ended = sync.OnceValue(func() error { return <-result })
	t.Cleanup(func() {
		_ = p.ended()
		p.Fini()
	})
	return p
}

// Show keeps each whole picture, since the screen's own cells change under a reader.
func (p *player) Show() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.SimulationScreen.Show()
	cells, columns, _ := p.GetContents()
	var text strings.Builder
	for i := 0; i < len(cells); i++ {
		text.WriteString(string(cells[i].Runes))
		if i += max(widthOf(string(cells[i].Runes))-1, 0); i%columns == columns-1 {
			text.WriteByte('\n')
		}
	}
	p.shown = text.String()
}

func (p *player) Size() (columns, rows int) {
	columns, rows = p.SimulationScreen.Size()
	if p.shrinkAfterRead.Swap(false) {
		p.SetSize(1, 1)
	}
	return columns, rows
}

func (p *player) resize(columns, rows int) {
	p.mu.Lock()
	p.SetSize(columns, rows)
	p.mu.Unlock()
	check(p.t, p.PostEvent(tcell.NewEventResize(columns, rows)))
}

func (p *player) types(text string) {
	for _, letter := range text {
		if key, special := map[rune]tcell.Key{'\n': tcell.KeyEnter, '\b': tcell.KeyBackspace, 3: tcell.KeyCtrlC}[letter]; special {
			p.InjectKey(key, 0, tcell.ModNone)
		} else {
			p.InjectKey(tcell.KeyRune, letter, tcell.ModNone)
		}
	}
}

// sees waits for a picture that matches a pattern.
func (p *player) sees(pattern string) {
	p.t.Helper()
	for matcher, began := regexp.MustCompile(pattern), time.Now(); ; time.Sleep(5 * time.Millisecond) {
		p.mu.Lock()
		shown := p.shown
		p.mu.Unlock()
		if matcher.MatchString(shown) {
			return
		} else if time.Since(began) > patience {
			p.t.Fatalf("no %q in\n%s", pattern, shown)
		}
	}
}

func TestTwoPlayersFromTheirNamesToTheResults(t *testing.T) {
	url, _ := serve(t, core.Values{"COUNTDOWN": 60000.0, "BOT_FILL": 1.0}, "delay=20ms,loss=0.2,duplicate=0.1,reorder=0.1")
	host := play(t, Options{URL: url})
	host.sees("Your name")
	host.types("\nAnx\bn\n")
	host.sees(`Ann +host`)
	guest := play(t, Options{URL: url, Room: "rocks", Name: "太郎"})
	guest.sees("The host starts the match")
	guest.types("a\ntq is no key here\n")
	guest.sees(`\[4 Bulwark\]`)
	host.sees(`(?s)太郎 +ready.*太郎: q is no key here`)

	host.types("\n")
	guest.sees(`(?s)Shields 2 .* Ships 2 .* UDP.*Ann.*Bulwark \(extra shield\) launches in`)
	guest.types("2x")
	guest.sees(`(?s)Shields 1 .*Needle.*only a host`)
	host.types("x")
	guest.sees(`(?s)Results.*1\. Ann +0.*2\. 太郎 +0`)

	host.types("q")
	check(t, host.ended())
	guest.sees(`(?s)太郎 +host.*Enter start`)
	guest.types("\x03")
	check(t, guest.ended())
}

// launch starts a match alone, in a small and crowded field.
func launch(t *testing.T, shields float64) *player {
	url, _ := serve(t, core.Values{
		"COUNTDOWN": 0.0, "BOT_FILL": 1.0, "MAP_HW": 500.0, "MAP_HH": 500.0, "ROCK_COUNT": 60.0, "ROCK_GROWTH": 100.0, "ROCK_SPEED": 400.0,
		"SHIP_SHIELDS": shields, "SHOT_RELOAD": 50.0, "SURVIVAL_SCORE": 0.0,
	}, "")
	p := play(t, Options{URL: url, Name: "Ann"})
	p.sees("Enter start")
	p.types("\n")
	return p
}

func TestShootingScores(t *testing.T) {
	p := launch(t, 100)
	p.sees(`(?s)[\x{2801}-\x{28ff}]{3}.*W thrust`)
	p.types("fw")
	p.sees(`(?s)Score [1-9].*Rocks [1-9].*Ann +[1-9]`)
}

func TestAWreckIsToldAndEndsTheMatch(t *testing.T) {
	launch(t, 0).sees(`(?s)Results.*1\. Ann +0.*Ann was hit by an asteroid`)
}

func TestAnyWindowSizeIsDrawn(t *testing.T) {
	url, _ := serve(t, core.Values{"COUNTDOWN": 60000.0}, "loss=1")
	p := play(t, Options{URL: url, Name: "Ann"})
	for _, words := range []string{"Enter start", "launches in"} {
		for _, size := range [][2]int{{minColumns, minRows}, {250, 70}} {
			p.resize(1, 1)
			p.sees(`\A.?\n\z`)
			p.resize(30, 10)
			p.sees("too small")
			p.resize(size[0], size[1])
			p.sees(`(?s)TCP \n.*` + words + `.*Q quit \n\z`)
		}
		p.types("\n")
	}
}

func TestAWindowMayShrinkWhileItIsDrawn(t *testing.T) {
	url, _ := serve(t, core.Values{"COUNTDOWN": 60000.0}, "")
	p := play(t, Options{URL: url, Name: "Ann"})
	for _, words := range []string{"Enter start", "launches in"} {
		p.sees(words)
		p.shrinkAfterRead.Store(true)
		p.sees(`\A.?\n\z`)
		p.resize(minColumns, minRows)
		p.sees(words)
		p.types("\n")
	}
}

func TestEndsWithTheCause(t *testing.T) {
	url, stop := serve(t, nil, "")
	if err := play(t, Options{URL: url, Name: "Ann", Room: "gems"}).ended(); err == nil || !strings.Contains(err.Error(), `plays "gems"`) {
		t.Errorf("another game's room gave %v", err)
	}
	p := play(t, Options{URL: url, Name: "Ann"})
	p.sees("Enter start")
	stop()
	if problem, ok := errors.AsType[*client.Problem](p.ended()); !ok || problem.Reason != "shutdown" {
		t.Errorf("the server's end gave %v", p.ended())
	}
}

func TestPressesBecomeHeldKeys(t *testing.T) {
	s := &seat{}
	for _, letter := range "wad  " {
		s.fly(letter)
	}
	held, shots := map[uint8]int{}, 0
	for range 100 {
		in := s.stick.next()
		if held[in.Held]++; in.Action == actionFire {
			shots++
		}
	}
	if held[heldThrust|heldRight] != turnInputs || held[heldThrust] != thrustInputs-turnInputs || held[0] != 100-thrustInputs || shots != 2 {
		t.Errorf("held %v, and fired %d times", held, shots)
	}
}

func TestTextFitsItsColumnsAndCannotCommandTheTerminal(t *testing.T) {
	for text, want := range map[string]string{"Ann": "Ann  ", "太郎太郎": "太郎 ", "a\x1b[2Jbcd": "a[2Jb", "e\u0301\u202e": "e\u0301    "} {
		if got := printable(fit(text, 5)); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}
