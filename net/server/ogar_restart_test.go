package server_test

import (
	"testing"

	"github.com/morula-engine/morula/net/internal/ogartest"
)

func TestOgarXsUIDResumesItsCellsAfterARestart(t *testing.T) {
	config := dish(nil)
	config.SaveDir = t.TempDir()
	s := start(t, config)
	before := s.seat(ogartest.OgarX, "/dish?null")
	before.send(before.Spawn("Ann", ""))
	before.until("her cell", func() bool { return len(before.named("Ann")) == 1 })
	s.stop()

	after := start(t, config).seat(ogartest.OgarX, "/dish?"+before.UID)
	if cells := after.named("Ann"); len(cells) != 1 || !cells[0].Mine {
		t.Errorf("she came back to %+v", cells)
	}
}
