//go:build !go1.27

package ws

import (
	"bytes"
	"crypto/tls"
	"reflect"
)

// inputOf returns the buffer in which crypto/tls collects records. It allocates each time that it fills that
// by itself, and has no other way to be given a record. The buffer is private, so this is built only with
// the releases of Go whose source allows it: nothing else writes there, and it may grow once all its text has been read.
func inputOf(conn *tls.Conn) *bytes.Buffer {
	field := reflect.ValueOf(conn).Elem().FieldByName("rawInput")
	return reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Interface().(*bytes.Buffer)
}
