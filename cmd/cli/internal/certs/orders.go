package certs

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"sync"
)

// orderLocator adds an order's address to the answer to finalizing it. The library polls the address that
// it finds there, but RFC 8555 does not promise one, and some authorities leave it out.
type orderLocator struct {
	next http.RoundTripper
	// orders has each open order's address, by the address that finalizes it.
	orders sync.Map
}

func (l *orderLocator) RoundTrip(r *http.Request) (*http.Response, error) {
	const maxOrderBytes = 1 << 20
	response, err := l.next.RoundTrip(r)
	if err != nil {
		return nil, err
	}
	switch location := response.Header.Get("Location"); response.StatusCode {
	case http.StatusCreated:
		body, err := io.ReadAll(io.LimitReader(response.Body, maxOrderBytes))
		if _ = response.Body.Close(); err != nil {
			return nil, err
		}
		var order struct {
			Finalize string `json:"finalize"`
		}
		if response.Body = io.NopCloser(bytes.NewReader(body)); json.Unmarshal(body, &order) == nil && order.Finalize != "" {
			l.orders.Store(order.Finalize, location)
		}
	case http.StatusOK:
		if order, known := l.orders.LoadAndDelete(r.URL.String()); known && location == "" {
			response.Header.Set("Location", order.(string))
		}
	}
	return response, nil
}
