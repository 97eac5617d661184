package cli

import (
	"fmt"
	"math"
	"strings"

	"github.com/dustin/go-humanize"
)

// diskSize is a flag's amount of disk, such as 500MB or 2GiB.
type diskSize int64

func (s *diskSize) UnmarshalText(text []byte) error {
	bytes, err := humanize.ParseBytes(string(text))
	// The parser drops commas, so it would read "1,5GB" as 15 GB.
	if err != nil || bytes < humanize.MByte || bytes > math.MaxInt64 || strings.Contains(string(text), ",") {
		return fmt.Errorf("%q must be a size of at least 1MB, with a unit and no comma, such as 500MB or 1.5GB", text)
	}
	*s = diskSize(bytes)
	return nil
}
