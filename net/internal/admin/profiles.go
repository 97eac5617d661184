package admin

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"html"
	"net/http"
	"runtime"
	"runtime/pprof"
	"runtime/trace"
	"strconv"
	"time"

	"github.com/google/pprof/profile"
)

// Package net/http/pprof would do this, but importing it adds its routes to the
// http.DefaultServeMux of every program that embeds a server.

const maxProfileTime = time.Hour

// serveProfile answers /debug/pprof/NAME as "go tool pprof" and "go tool trace" expect.
func serveProfile(w http.ResponseWriter, r *http.Request) {
	name, query := r.PathValue("name"), r.URL.Query()
	var period time.Duration
	if asked := query.Get("seconds"); asked != "" {
		var err error
		if period, err = time.ParseDuration(asked + "s"); err != nil || period <= 0 || period > maxProfileTime {
			refuse(w, http.StatusBadRequest, fmt.Errorf("seconds is %.40q: it must be above 0, and at most %.0f", asked, maxProfileTime.Seconds()))
			return
		}
	}
	debug, _ := strconv.Atoi(query.Get("debug")) // Anything else asks for the binary form.
	if w.Header().Set("Content-Type", "application/octet-stream"); debug > 0 {
		w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	}
	var err error
	switch named := pprof.Lookup(name); {
	case name == "":
		listProfiles(w)
	case name == "profile":
		if err = pprof.StartCPUProfile(w); err == nil {
			sleep(r.Context(), cmp.Or(period, 30*time.Second))
			pprof.StopCPUProfile()
		}
	case name == "trace":
		if err = trace.Start(w); err == nil {
			sleep(r.Context(), cmp.Or(period, time.Second))
			trace.Stop()
		}
	case named == nil:
		http.NotFound(w, r)
	case period > 0:
		err = writeDelta(r.Context(), w, named, period)
	default:
		if query.Get("gc") == "1" {
			runtime.GC()
		}
		err = named.WriteTo(w, debug)
	}
	if err != nil {
		refuse(w, http.StatusInternalServerError, err)
	}
}

func listProfiles(w http.ResponseWriter) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	fmt.Fprint(w, `<!doctype html><title>Profiles</title><ul><li><a href="profile">profile</a> (30 s of CPU)<li><a href="trace">trace</a> (1 s)`)
	for _, p := range pprof.Profiles() {
		fmt.Fprintf(w, `<li><a href="%s?debug=1">%[1]s</a> (%d)`, html.EscapeString(p.Name()), p.Count())
	}
}

// writeDelta writes what a profile gains over a period.
func writeDelta(ctx context.Context, w http.ResponseWriter, named *pprof.Profile, period time.Duration) error {
	collect := func() (*profile.Profile, error) {
		var encoded bytes.Buffer
		_ = named.WriteTo(&encoded, 0) // A bytes.Buffer never fails.
		return profile.Parse(&encoded)
	}
	before, beforeErr := collect()
	sleep(ctx, period)
	after, afterErr := collect()
	if err := cmp.Or(beforeErr, afterErr); err != nil {
		return err
	}
	before.Scale(-1)
	delta, err := profile.Merge([]*profile.Profile{before, after})
	if err != nil {
		return err
	}
	delta.DurationNanos = after.TimeNanos - before.TimeNanos
	return delta.Write(w)
}

func sleep(ctx context.Context, period time.Duration) {
	select {
	case <-time.After(period):
	case <-ctx.Done():
	}
}
