package fleet

import (
	"encoding/json"
	"errors"
	"fmt"
)

// Everything that goes through NATS has a version, which is raised only where an older release would misread it.
// Results of version 2 may have other rules, be cut short, repeat a life, or be a removal.
const baseVersion, resultsVersion, newestVersion = 1, 2, 2

type envelope[Body any] struct {
	Version int  `json:"version"`
	Body    Body `json:"body"`
}

func pack[Body any](body Body) ([]byte, error) { return packAs(baseVersion, body) }

func packAs[Body any](version int, body Body) ([]byte, error) {
	return json.Marshal(envelope[Body]{version, body})
}

func unpack[Body any](data []byte) (body Body, _ error) {
	var e envelope[json.RawMessage]
	switch err := json.Unmarshal(data, &e); {
	case err != nil:
		return body, err
	case e.Version > newestVersion:
		return body, fmt.Errorf("a message is of version %d: %w", e.Version, errNewer)
	case e.Version < baseVersion:
		return body, errors.New("a message has no version")
	}
	err := json.Unmarshal(e.Body, &body)
	return body, err
}

var errNewer = errors.New("a newer release of Morula sent it, so update this one")
