package fleet

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"path/filepath"
	"slices"
	"sync/atomic"
	"time"

	"github.com/morula-engine/morula/net/sqlite"
	"github.com/morula-engine/morula/net/store"
)

const (
	// ownerNote is the id of the fleet whose totals a cache folder holds. Other fleets get subfolders.
	ownerNote = "fleet id"
	// positionNote is how far the stream has been counted. Reading anything again does no harm.
	positionNote = "fleet results"
)

// totals is a gateway's leaderboards, kept apart for each fleet that has used the folder.
type totals struct {
	dir string
	log *slog.Logger
	// addressNote holds the id of the fleet that was last found at this NATS.
	addressNote string
	root        *sqlite.Store
	// current is an empty store in memory until the fleet is known.
	current atomic.Pointer[sqlite.Store]
	// completeAt is when the stream last held nothing that has not been counted, or nil.
	completeAt atomic.Pointer[time.Time]

	// These belong to the job that reads results.
	fleet  string
	opened []*sqlite.Store
}

func openTotals(dir, natsURL string, log *slog.Logger) (*totals, error) {
	t := &totals{dir: dir, log: log, addressNote: "fleet at " + shortHash(natsURL)}
	var err error
	if t.root, err = t.open(dir); err != nil {
		return nil, err
	}
	// The leaderboards can be served before NATS answers.
	if id, _ := t.root.Note(t.addressNote); id == nil || t.selectFleet(string(id)) != nil { // Reading results reports any trouble.
		empty, err := t.open("")
		if err != nil {
			return nil, errors.Join(err, t.close())
		}
		t.current.Store(empty)
	}
	return t, nil
}

func (t *totals) open(dir string) (*sqlite.Store, error) {
	data, err := sqlite.Open(dir, t.log)
	if err == nil {
		t.opened = append(t.opened, data)
	}
	return data, err
}

func (t *totals) close() (err error) {
	for _, data := range t.opened {
		err = errors.Join(err, data.Close())
	}
	return err
}

func (t *totals) selectFleet(id string) error {
	if id == t.fleet {
		return nil
	}
	owner, err := t.root.InitNote(ownerNote, []byte(id))
	if err == nil {
		err = t.root.SetNote(t.addressNote, []byte(id))
	}
	data := t.root
	if err == nil && string(owner) != id {
		dir := t.dir
		if dir != "" {
			dir = filepath.Join(dir, "fleet-"+id)
		}
		data, err = t.open(dir)
	}
	if err == nil {
		t.fleet = id
		t.current.Store(data)
	}
	return err
}

func (t *totals) behind() bool {
	at := t.completeAt.Load()
	return at == nil || time.Since(*at) > behindAfter
}

// logLag logs when the leaderboards fall behind, and when they have caught up.
func (t *totals) logLag(ctx context.Context) {
	for was := false; sleep(ctx, behindAfter); {
		switch behind := t.behind(); {
		case behind && !was:
			t.log.Warn("the leaderboards are behind the fleet's results")
			was = true
		case !behind && was:
			t.log.Info("the leaderboards have caught up")
			was = false
		}
	}
}

func (g *Gateway) followResults(ctx context.Context) error {
	defer g.totals.completeAt.Store(nil)
	// After a reconnection, another fleet may be at the same address.
	if err := g.fetchKey(ctx); err != nil {
		return err
	}
	id := fleetID(g.key.get())
	if err := g.totals.selectFleet(id); err != nil {
		return err
	}
	data := g.totals.current.Load()
	stream, err := g.bus.stream(ctx, resultsStream)
	if err != nil {
		return err
	}
	note, err := data.Note(positionNote)
	if err != nil {
		return err
	}
	r := reader[[]store.Result]{bus: g.bus, stream: stream, take: func(batches [][]store.Result, last position) error {
		if fleetID(g.key.get()) != id {
			return errors.New("the fleet's key has changed")
		}
		note, err := json.Marshal(last)
		if err == nil {
			err = data.Adopt(slices.Concat(batches...))
		}
		if err != nil {
			return err
		}
		return data.SetNote(positionNote, note)
	}}
	if json.Unmarshal(note, &r.at) != nil {
		r.at = position{}
	}
	return repeat(ctx, pollEvery, func() error {
		asked := time.Now()
		err := r.catchUp(ctx)
		if errors.Is(err, errLost) {
			return errors.Join(err, data.SetNote(positionNote, []byte("{}")))
		} else if err == nil {
			g.totals.completeAt.Store(&asked)
		}
		return err
	})
}
