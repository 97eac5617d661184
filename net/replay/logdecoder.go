package replay

import (
	"bytes"
	"encoding/json"
	"math"

	"github.com/klauspost/cpuid/v2"
	"github.com/minio/simdjson-go"

	"github.com/morula-engine/morula/core"
)

// batchBytes is the most that simdjson parses without starting a goroutine.
const batchBytes = 8 << 10

// hasSimdjson also asks for BMI1, which simdjson uses and does not test for.
func hasSimdjson() bool { return simdjson.SupportedCPU() && cpuid.CPU.Supports(cpuid.BMI1) }

// lineDecoder decodes the lines after a log's header. Steps and inputs, which are nearly all of a
// log, go through simdjson in batches. Every other line, and every error, is left to encoding/json.
type lineDecoder struct {
	simd bool
	// batch[next:] are the steps and inputs that the reader has yet to reach.
	batch []batchedLine
	next  int
	array []byte
	tape  *simdjson.ParsedJson
	other logLine
}

type batchedLine struct {
	logLine
	decoded bool
}

func isStepOrInput(text []byte) bool {
	return bytes.HasPrefix(text, []byte(`{"input":`)) || bytes.HasPrefix(text, []byte(`{"step":`))
}

func trimLineEnd(text []byte) []byte { return bytes.TrimRight(text, "\r\n") }

// decode must be given every line in order. ahead is any amount of the log that follows text.
// The result is valid until the next call.
func (d *lineDecoder) decode(text, ahead []byte) (*logLine, error) {
	if d.simd && isStepOrInput(text) {
		if d.next == len(d.batch) {
			d.decodeBatch(text, ahead)
		}
		line := &d.batch[d.next]
		if d.next++; line.decoded {
			return &line.logLine, nil
		}
	}
	d.other = logLine{}
	return &d.other, json.Unmarshal(text, &d.other)
}

// decodeBatch parses first and the steps and inputs after it as one JSON array,
// because simdjson reuses its buffers for a document but not for NDJSON.
func (d *lineDecoder) decodeBatch(first, ahead []byte) {
	d.array = append(append(d.array[:0], '['), first...)
	d.batch, d.next = append(d.batch[:0], batchedLine{}), 0
	for text := range bytes.Lines(ahead) {
		if text[len(text)-1] != '\n' || len(d.array)+len(text) >= batchBytes {
			break
		}
		if isStepOrInput(text) {
			d.array = append(append(d.array, ','), trimLineEnd(text)...)
			d.batch = append(d.batch, batchedLine{})
		}
	}
	d.array = append(d.array, ']')
	var err error
	if d.tape, err = simdjson.Parse(d.array, d.tape, simdjson.WithCopyStrings(false)); err != nil || !d.readTape() {
		clear(d.batch)
	}
}

// readTape fills the batch, and reports whether each line was exactly one object of numbers.
func (d *lineDecoder) readTape() bool {
	iter := d.tape.Iter()
	iter.AdvanceInto() // The root.
	iter.AdvanceInto() // The array.
	for i := range d.batch {
		line := &d.batch[i]
		if line.decoded = iter.AdvanceInto() == simdjson.TagObjectStart; !line.decoded {
			return false
		}
		for iter.AdvanceInto() != simdjson.TagObjectEnd {
			key, keyErr := iter.StringBytes()
			whole := iter.AdvanceInto() == simdjson.TagInteger
			number, err := iter.Float()
			if keyErr != nil || err != nil {
				return false
			}
			line.decoded = line.decoded && line.setNumber(key, number, whole)
		}
	}
	return iter.AdvanceInto() == simdjson.TagArrayEnd
}

// setNumber reports whether key is a field of steps or inputs that can hold the number.
func (l *batchedLine) setNumber(key []byte, number float64, whole bool) bool {
	if number == 0 { // The only zero that a log writes is -0, whose sign simdjson drops.
		return false
	}
	switch string(key) {
	case "step":
		l.Step = number
		return true
	case "x":
		l.X = float32(number)
		return math.Abs(number) <= math.MaxFloat32
	case "y":
		l.Y = float32(number)
		return math.Abs(number) <= math.MaxFloat32
	case "input":
		return whole && setWhole(&l.Input, number)
	case "held":
		return whole && setWhole(&l.Held, number)
	case "action":
		return whole && setWhole(&l.Action, number)
	case "arg":
		return whole && setWhole(&l.Arg, number)
	}
	return false
}

func setWhole[T uint8 | uint16 | core.PlayerID | core.Action](field *T, number float64) bool {
	*field = T(number)
	return float64(*field) == number
}
