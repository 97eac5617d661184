package cli

import "testing"

func TestADiskSizeNeedsAUnitAndNoComma(t *testing.T) {
	for text, want := range map[string]diskSize{"500MB": 500e6, "1.5 gb": 1.5e9, "2GiB": 2 << 30, "5G": 5e9, "500": 0, "1,5GB": 0, "-1GB": 0, "10EB": 0, "": 0} {
		var got diskSize
		if err := got.UnmarshalText([]byte(text)); got != want || (err == nil) != (want > 0) {
			t.Errorf("%q gave %d, %v", text, got, err)
		}
	}
}
