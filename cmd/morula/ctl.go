package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"
	"unicode"
)

type ctlCommand struct {
	Admin string    `default:"${admin}" placeholder:"${admin}" help:"The server's admin address: HOST:PORT, or a URL."`
	Token tokenFlag `embed:""`
	Words []string  `arg:"" optional:"" passthrough:"partial" help:"A command, such as \"kick 12\". With none, the server lists them."`
}

func (c *ctlCommand) Run() error {
	const patience, maxAnswerBytes = 30 * time.Second, 64 << 20
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	request, err := c.request(ctx)
	if err != nil {
		return inputError{err}
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return fmt.Errorf("%w: is a server running with that --admin?", err)
	}
	defer response.Body.Close()
	var answer struct{ Output, Error *string }
	err = json.NewDecoder(io.LimitReader(response.Body, maxAnswerBytes)).Decode(&answer)
	switch {
	case err == nil && answer.Output != nil:
		fmt.Println(*answer.Output)
		return nil
	case err != nil || answer.Error == nil:
		return fmt.Errorf("%s answered %q, and is no admin address of Morula", c.Admin, response.Status)
	case response.StatusCode == http.StatusUnprocessableEntity:
		return inputError{errors.New(*answer.Error)}
	}
	return errors.New(*answer.Error)
}

func (c *ctlCommand) request(ctx context.Context) (*http.Request, error) {
	token, err := c.Token.token()
	if err != nil {
		return nil, err
	}
	url := c.Admin
	if !strings.Contains(url, ":") {
		url = ":" + url
	}
	if strings.HasPrefix(url, ":") {
		url = "127.0.0.1" + url
	}
	if !strings.Contains(url, "://") {
		url = "http://" + url
	}
	body, _ := json.Marshal(map[string]string{"command": commandOf(c.Words)}) // Strings always encode.
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, strings.TrimSuffix(url, "/")+"/api/command", bytes.NewReader(body))
	if err != nil {
		return nil, fmt.Errorf("--admin: %w", err)
	}
	request.Header.Set("Content-Type", "application/json")
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	return request, nil
}

// commandOf puts back the quotes that a shell took away. A first word may be a whole command.
func commandOf(words []string) string {
	if len(words) == 0 {
		return "help"
	}
	line := words[0]
	for _, word := range words[1:] {
		if (word == "" || strings.ContainsFunc(word, unicode.IsSpace)) && !strings.Contains(word, `"`) {
			if room, isRoom := strings.CutPrefix(word, "@"); isRoom && line == words[0] {
				word = `@"` + room + `"`
			} else {
				word = `"` + word + `"`
			}
		}
		line += " " + word
	}
	return line
}
