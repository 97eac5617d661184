package saves

import (
	"encoding/json"
	"errors"
	"flag"
	"log/slog"
	"os"
	"testing"
	"testing/synctest"
	"time"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/internal/hub"
	"github.com/morula-engine/morula/net/internal/replicate"
	"github.com/morula-engine/morula/net/internal/room"
	"github.com/morula-engine/morula/net/internal/testgame"
)

// The fixture has Ann and Bob in a match of the room "ring", with one line of chat. Later releases must restore it.
const fixture, annsToken = "testdata/version-1.room", "ring#AAAAAAAAAAAAAAAAAAAAAAAAAABBBBBBBBBBBBBBBBBBBBBBBBBB1"

var update = flag.Bool("update", false, "write the fixture")

type link struct{ welcome *control.Welcome }

func (*link) Poll(time.Time)                 {}
func (*link) SendSnapshot(*replicate.Update) {}
func (*link) Flush(time.Time)                {}
func (*link) Close(*control.Problem)         {}
func (l *link) SendControl(m *room.Message) {
	if l.welcome == nil {
		l.welcome = m.Body.GetWelcome()
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func startHub() *hub.Hub {
	config := room.Config{Name: "ring", Game: testgame.Saved(testgame.Match(core.Match{MinPlayers: 2})), Values: core.Values{"BOTS": 1, "STEP_MS": 500, "SEND_MS": 500}}
	h := must(hub.New([]room.Config{config}, hub.Options{Options: room.Options{Logger: slog.New(slog.DiscardHandler)}}))
	h.Start()
	return h
}

func writeFixture(t *testing.T) {
	h := startHub()
	defer h.Close()
	for _, name := range []string{"Ann", "Bob"} {
		hello := &control.Hello{Version: control.Version, Profile: &control.Profile{Name: name}}
		session, _ := h.Join(room.JoinRequest{Hello: hello, Link: new(link), Identity: room.Identity{Guest: name}})
		if name == "Ann" {
			session.Request(&control.ClientMessage{Body: &control.ClientMessage_Chat{Chat: "hello"}})
		}
		session.Request(&control.ClientMessage{Body: &control.ClientMessage_Ready{Ready: true}})
	}
	s := must(h.Suspend(t.Context(), func(o room.Operator) bool { return o.World() != nil }))[0].Snapshot
	s.Seats[0].Hash = room.HashSeat(annsToken)
	if err := os.WriteFile(fixture, must(new(Encoder).Room(s)), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestAKeptSaveIsRestored(t *testing.T) {
	if *update {
		writeFixture(t)
	}
	h, ann := startHub(), new(link)
	defer h.Close()
	must(h.Restore(must(DecodeRoom(must(os.ReadFile(fixture))))))
	if _, problem := h.Join(room.JoinRequest{Hello: &control.Hello{Version: control.Version, Destination: &control.Hello_Resume{Resume: annsToken}}, Link: ann}); problem != nil {
		t.Fatal(problem)
	}
	if w := ann.welcome; w.GetLobby().GetPhase() != control.Phase_PHASE_IN_GAME || len(w.GetWorld().GetPlayers()) != 3 || w.GetHistory()[0].GetText() != "hello" {
		t.Errorf("the welcome is %v", w)
	}
}

func TestEveryCutAndFlippedBitIsNoticed(t *testing.T) {
	file := must(os.ReadFile(fixture))
	for i := range file {
		if _, err := DecodeRoom(file[:i]); err == nil {
			t.Errorf("the first %d bytes were read", i)
		}
		file[i] ^= 2
		if _, err := DecodeRoom(file); err == nil {
			t.Errorf("a change to byte %d went unnoticed", i)
		} else if i == len(magic) && !errors.Is(err, core.ErrNewerSave) {
			t.Errorf("a later version gives %v", err)
		}
		file[i] ^= 2
	}
}

func FuzzDecodeRoom(f *testing.F) {
	f.Add(must(os.ReadFile(fixture)))
	f.Fuzz(func(t *testing.T, file []byte) {
		if s, err := DecodeRoom(file); (s == nil) == (err == nil) {
			t.Errorf("got %v and %v", s, err)
		}
	})
}

// This gets past the checksum, and runs whatever is restored until its seats are given up.
func FuzzRestore(f *testing.F) {
	s := must(DecodeRoom(must(os.ReadFile(fixture))))
	f.Add(must(json.Marshal(s)), s.World)
	f.Fuzz(func(t *testing.T, head, world []byte) {
		file, err := new(Encoder).encode(json.RawMessage(head), world)
		if err != nil {
			return
		}
		s, err := DecodeRoom(file)
		if err != nil {
			return
		}
		synctest.Test(t, func(t *testing.T) {
			h := startHub()
			defer h.Close()
			_, _ = h.Restore(s)
			time.Sleep(11 * time.Minute) // The longest hold that a setting allows.
			if people, err := h.People(t.Context(), ""); err != nil || len(people) > 0 {
				t.Errorf("the room is left with %v: %v", people, err)
			}
		})
	})
}
