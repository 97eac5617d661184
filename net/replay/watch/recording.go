// Package watch serves an input log to the browser client, to be watched like a film.
//
// The log is simulated once in the background, to verify it and to keep saves as key frames.
// Each browser tab then has a simulation of its own, which it moves on request.
package watch

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"net/http"
	"slices"
	"sort"
	"sync"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/replay"
)

// maxKeyFrameBytes bounds the saves that are kept. Beyond it, every other one is dropped.
const maxKeyFrameBytes = 128 << 20

// keyFrame is a place from which a log can be simulated.
type keyFrame struct {
	atMs     float64
	position replay.Position
	values   core.Values
	// save is nil at the start of a world that is fresh from its seed.
	save []byte
}

// Recording is a log that is open for watching. It is an http.Handler.
type Recording struct {
	name   string
	file   io.ReaderAt
	header replay.Header
	game   core.Definition
	site   http.Handler
	// viewers has a token for each open tab.
	viewers chan struct{}
	// ready is closed once there is something to watch, and checked once the whole log has been simulated.
	ready, checked chan struct{}

	mu        sync.Mutex
	keyFrames []keyFrame
	extent    Extent
}

// Extent says how much of a log can be watched.
type Extent struct {
	// DurationMs grows until the whole log has been simulated.
	DurationMs float64
	// Err says why the rest cannot be watched. It may be replay.ErrDiverged.
	Err error
}

// Open reads the log that errors call name, until its first checkpoint has matched.
// It goes on with the rest in the background, until ctx ends.
func Open(ctx context.Context, name string, file io.ReaderAt, games ...core.Definition) (*Recording, error) {
	return open(ctx, name, file, games, maxKeyFrameBytes)
}

func open(ctx context.Context, name string, file io.ReaderAt, games []core.Definition, keyFrameBytes int) (*Recording, error) {
	r := &Recording{name: name, file: file, viewers: make(chan struct{}, maxViewers), ready: make(chan struct{}), checked: make(chan struct{})}
	reader, err := r.newReader()
	if err != nil {
		return nil, err
	}
	start := keyFrame{position: reader.Position(), save: reader.Header.Save}
	r.header = reader.Header
	if r.game, start.values, err = r.header.FindGame(games); err != nil {
		return nil, fmt.Errorf("%s cannot be watched: %w", name, err)
	}
	r.keyFrames, r.site = []keyFrame{start}, r.routes()
	go func() {
		defer close(r.checked)
		if err := r.check(ctx, reader, keyFrameBytes); err != nil {
			r.mu.Lock()
			defer r.mu.Unlock()
			r.extent.Err = err
		}
	}()
	select {
	case <-r.ready:
	case <-r.checked:
	}
	switch extent, _ := r.currentExtent(); {
	case extent.DurationMs > 0:
		return r, nil
	case extent.Err != nil:
		return nil, extent.Err
	}
	return nil, fmt.Errorf("%s has no steps, so there is nothing to watch", name)
}

// Wait returns once the whole log has been simulated.
func (r *Recording) Wait() Extent {
	<-r.checked
	extent, _ := r.currentExtent()
	return extent
}

func (r *Recording) currentExtent() (_ Extent, final bool) {
	select {
	case <-r.checked:
		final = true
	default:
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.extent, final
}

func (r *Recording) newReader() (*replay.Reader, error) {
	return replay.NewReader(r.name, io.NewSectionReader(r.file, 0, math.MaxInt64))
}

// check simulates the log, and extends what can be watched at each checkpoint that matches.
func (r *Recording) check(ctx context.Context, reader *replay.Reader, keyFrameBytes int) (err error) {
	defer r.catchPanic(&err)
	c, err := r.newCursor(reader, r.keyFrames[0])
	if err != nil {
		return err
	}
	ready := sync.OnceFunc(func() { close(r.ready) })
	for checkpoints, every := 0, 1; ctx.Err() == nil; {
		line, err := c.next()
		c.world.Scene().Clear()
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		if err == nil && (line.Hash == "" || c.atMs == 0) {
			continue
		}
		r.mu.Lock()
		r.extent.DurationMs = c.atMs
		r.mu.Unlock()
		if err != nil { // The steps after a cut log's last checkpoint can be watched too.
			return nil
		}
		ready()
		if checkpoints++; c.world.CanSave() && checkpoints%every == 0 {
			if thinned := r.addKeyFrame(keyFrame{c.atMs, reader.Position(), c.values, slices.Clone(c.world.Save(nil))}, keyFrameBytes); thinned {
				every *= 2
			}
		}
	}
	return ctx.Err()
}

// addKeyFrame reports whether it had to drop every other key frame to stay within maxBytes.
func (r *Recording) addKeyFrame(frame keyFrame, maxBytes int) (thinned bool) {
	const maxKeyFrames = 4096
	r.mu.Lock()
	defer r.mu.Unlock()
	r.keyFrames = append(r.keyFrames, frame)
	for {
		bytes := 0
		for _, frame := range r.keyFrames[1:] {
			bytes += len(frame.save)
		}
		if bytes <= maxBytes && len(r.keyFrames) <= maxKeyFrames {
			return thinned
		}
		var kept []keyFrame
		for pair := range slices.Chunk(r.keyFrames, 2) {
			kept = append(kept, pair[0])
		}
		r.keyFrames, thinned = kept, true
	}
}

// keyFrameBefore returns the last key frame before a time, or else the first.
func (r *Recording) keyFrameBefore(atMs float64) keyFrame {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.keyFrames[max(sort.Search(len(r.keyFrames), func(i int) bool { return r.keyFrames[i].atMs >= atMs })-1, 0)]
}

// catchPanic, when deferred, turns the game's panic into an error.
func (r *Recording) catchPanic(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("%s: the game panicked: %v", r.name, cause)
	}
}
