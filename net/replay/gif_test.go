package replay

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"image"
	"image/gif"
	"os"
	"slices"
	"strings"
	"testing"
)

// savedGIF is a short replay of gems that the browser client's own code wrote.
func savedGIF(t testing.TB) []byte {
	t.Helper()
	file, err := os.ReadFile("testdata/gems.gif")
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func verifyGIF(file []byte) (GIFReport, error) { return VerifyGIF("a.gif", bytes.NewReader(file)) }

// sealGIF wraps records in a sound envelope.
func sealGIF(picture []byte, version uint16, records []byte) []byte {
	le := binary.LittleEndian
	file := append(le.AppendUint16(slices.Concat(picture, []byte(payloadMagic)), version), records...)
	file = le.AppendUint32(file, crc32.ChecksumIEEE(file))
	return le.AppendUint32(file, uint32(len(file)-len(picture)))
}

func TestASavedGIFIsDescribed(t *testing.T) {
	report, err := verifyGIF(savedGIF(t))
	want := GIFReport{
		Game: "gems", Room: "garden", Mode: "default", Player: "Zoë", Players: 1,
		Width: 16, Height: 9, Packets: 27, States: 25, DurationMs: 960,
	}
	if err != nil || report != want {
		t.Errorf("got %#v, %v; want %+v", report, err, want)
	}
}

func TestAGIFIsKnownToBeCutAtAnyLengthAndAlteredAtAnyByte(t *testing.T) {
	file := savedGIF(t)
	for at := len("GIF8"); at < len(file); at++ {
		// So short a piece that happens to end as a GIF does could be a whole one.
		if _, err := verifyGIF(file[:at]); !errors.Is(err, errCutGIF) && (at >= sizeMarkEnd || file[at-1] != ';') {
			t.Fatalf("cut at %d: %v", at, err)
		}
	}
	for at := range file {
		file[at] ^= 1
		if _, err := verifyGIF(file); !errors.Is(err, errAlteredGIF) {
			t.Fatalf("altered at %d: %v", at, err)
		}
		file[at] ^= 1
	}
}

func TestOtherFilesAreToldApart(t *testing.T) {
	picture, records, err := openGIF(savedGIF(t))
	if err != nil {
		t.Fatal(err)
	}
	var plain bytes.Buffer
	if err := gif.Encode(&plain, image.NewRGBA(image.Rect(0, 0, 200, 200)), nil); err != nil {
		t.Fatal(err)
	}
	_, withoutWelcome, _ := nextRecord(records)
	for want, file := range map[string][]byte{
		"a.gif: not a GIF":              []byte("hello"),
		"a plain GIF":                   plain.Bytes(),
		"of version 2":                  sealGIF(picture, 2, records),
		"it has no state":               sealGIF(picture, gifVersion, nil),
		"packet 1: it is not a welcome": sealGIF(picture, gifVersion, withoutWelcome),
		"its length is not valid":       sealGIF(picture, gifVersion, records[:len(records)-1]),
		"older than the one before":     sealGIF(picture, gifVersion, slices.Concat(records, records)),
		"do not lead to its packets":    append(savedGIF(t), "more"...),
	} {
		if _, err := verifyGIF(file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzVerifyGIF(f *testing.F) {
	file := savedGIF(f)
	picture, records, err := openGIF(file)
	if err != nil {
		f.Fatal(err)
	}
	f.Add(file)
	f.Add(records)
	f.Fuzz(func(t *testing.T, data []byte) {
		// Sealing lets the fuzzer past the checksum.
		for _, file := range [][]byte{data, sealGIF(picture, gifVersion, data)} {
			if report, err := verifyGIF(file); err == nil && report.States == 0 {
				t.Errorf("a replay with no state passed: %+v", report)
			}
		}
	})
}
