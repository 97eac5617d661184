package gametest

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/morula-engine/morula/core"
)

// Vector is a stretch of one player's movement, for the browser's prediction to match bit for bit.
type Vector struct {
	Settings core.Values `json:"settings"`
	// Before and After are the player's View.Own, and Inputs come between them.
	Before []byte        `json:"before"`
	Inputs []VectorInput `json:"inputs"`
	After  []byte        `json:"after"`
}

// VectorInput is an input's X, Y and Held.
type VectorInput [3]float32

// Record applies inputs to a living player, with no step between them.
func Record(world *core.World, player core.PlayerID, settings core.Values, inputs []core.Input) Vector {
	own := func() []byte {
		var view core.View
		world.Game().View(player, &view)
		return view.Own
	}
	vector := Vector{Settings: settings, Before: own()}
	for _, in := range inputs {
		world.Input(player, in)
		vector.Inputs = append(vector.Inputs, VectorInput{in.X, in.Y, float32(in.Held)})
	}
	vector.After = own()
	return vector
}

// Golden compares rows, as one line of JSON each, with a file. With UPDATE_GOLDEN=1 it writes the file.
func Golden[T any](t *testing.T, path string, rows []T) {
	t.Helper()
	var got bytes.Buffer
	for _, row := range rows {
		if err := json.NewEncoder(&got).Encode(row); err != nil {
			t.Fatal(err)
		}
	}
	if os.Getenv("UPDATE_GOLDEN") != "" {
		if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, got.Bytes(), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(filepath.Clean(path))
	if err != nil || !bytes.Equal(got.Bytes(), bytes.ReplaceAll(want, []byte("\r\n"), []byte("\n"))) {
		t.Errorf("%s is out of date (read error: %v): if the change is meant, run the test with UPDATE_GOLDEN=1", path, err)
	}
}
