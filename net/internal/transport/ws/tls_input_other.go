//go:build go1.27

package ws

import (
	"bytes"
	"crypto/tls"
)

func inputOf(*tls.Conn) *bytes.Buffer { return nil }
