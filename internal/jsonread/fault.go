package jsonread

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// fault is an error with a place: an offset, or the way to a node of the tree.
type fault struct {
	message string
	offset  int
	// route counts the nodes, keys too, that come before the fault in each list
	// or object on the way to it, from the innermost. The tree holds no offsets.
	route []int
	// path names the same way, such as rooms[2].name.
	path   string
	inTree bool
}

func faultAt(offset int, format string, args ...any) error {
	return &fault{message: fmt.Sprintf(format, args...), offset: offset}
}

func faultInTree(format string, args ...any) error {
	return &fault{message: fmt.Sprintf(format, args...), inTree: true}
}

// inside notes that a fault lies in the child of a list or object that step names.
func inside(err error, child int, step string) error {
	var f *fault
	if errors.As(err, &f) {
		f.route, f.path = append(f.route, child), step+f.path
	}
	return err
}

func (f *fault) Error() string {
	if f.path == "" {
		return f.message
	}
	return fmt.Sprintf("%.200s: %s", strings.TrimPrefix(f.path, "."), f.message)
}

// locate returns the fault's offset in the tidied text.
func (f *fault) locate(text []byte) int {
	if !f.inTree {
		return f.offset
	}
	decoder := newDecoder(text)
	for _, before := range slices.Backward(f.route) {
		_, err := decoder.Token()
		for ; before > 0 && err == nil; before-- {
			_, err = portableNode(decoder)
		}
	}
	return len(text) - len(bytes.TrimLeft(text[decoder.InputOffset():], " \t\r\n,:"))
}
