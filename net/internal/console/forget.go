package console

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/morula-engine/morula/net/store"
)

var guestIDPattern = regexp.MustCompile(`^[a-z2-7]{16}$`)

// errFleetGuest is why a name or part of an id will not do in a fleet: it may also be that of a guest of another server.
var errFleetGuest = errors.New("this server sees only part of the fleet's leaderboards, so name the guest as guest:ID, with all 16 characters from the gateway's /api/leaderboard")

func (c *call) forget() (string, error) {
	words := c.words()
	text := join(withoutOptions(words))
	if c.allowOptions(words, optionNameOnly); text == "" {
		c.fail(errors.New("a guest is missing"))
	}
	if c.err != nil {
		return "", c.err
	}
	guest, err := c.findGuest(text)
	if err != nil {
		return "", err
	}
	if err := c.Store.Forget(c.ctx, store.Forget{Guest: guest, NameOnly: c.has(optionNameOnly)}); err != nil {
		return "", err
	}
	if c.moderated(store.Ban{Guest: guest}); c.has(optionNameOnly) {
		return "Removed the name of guest:" + guest + " from the leaderboards. The scores stay.", nil
	}
	return "Removed guest:" + guest + " from the leaderboards.", nil
}

// findGuest returns the id of the one guest on the leaderboards that text names.
func (c *call) findGuest(text string) (string, error) {
	if id, explicit := strings.CutPrefix(text, "guest:"); explicit {
		return c.wholeGuestID(id)
	}
	guests, err := c.Store.FindGuests(c.ctx, text)
	if err != nil {
		return "", err
	}
	alike, err := c.guestsNamedLike(text)
	if err != nil {
		return "", err
	}
	for _, guest := range alike {
		if !slices.ContainsFunc(guests, func(g store.Guest) bool { return g.ID == guest.ID }) {
			guests = append(guests, guest)
		}
	}
	return c.onlyGuest(text, guests)
}

// wholeGuestID completes the start of an id, as the leaderboard page shows it.
func (c *call) wholeGuestID(id string) (string, error) {
	if id = strings.ToLower(id); guestIDPattern.MatchString(id) {
		return id, nil
	}
	guests, err := c.Store.FindGuests(c.ctx, id)
	if err != nil {
		return "", err
	}
	return c.onlyGuest("guest:"+id, slices.DeleteFunc(guests, func(g store.Guest) bool { return !strings.HasPrefix(g.ID, id) }))
}

func (c *call) onlyGuest(text string, guests []store.Guest) (string, error) {
	switch {
	case c.InFleet:
		return "", errFleetGuest
	case len(guests) == 0:
		return "", fmt.Errorf("%.64q is not on the leaderboards", text)
	case len(guests) > 1:
		return "", ambiguous(guests, func(g store.Guest) string { return fmt.Sprintf("guest:%s (%q)", g.ID, g.Name) })
	}
	return guests[0].ID, nil
}

// guestsNamedLike searches the lines that the leaderboards show for names that look like text.
func (c *call) guestsNamedLike(text string) (guests []store.Guest, _ error) {
	first, err := c.Store.Leaderboard(store.Query{})
	if err != nil {
		return nil, err
	}
	isName := looksLike(text)
	for _, board := range first.Boards {
		for _, week := range []time.Time{{}, time.Now()} {
			shown, err := c.Store.Leaderboard(store.Query{Board: board.Board, Week: week})
			if err != nil {
				return nil, err
			}
			for _, line := range shown.Scores {
				if isName(line.Name) {
					guests = append(guests, store.Guest{ID: line.Guest, Name: line.Name})
				}
			}
		}
	}
	return guests, nil
}
