package console

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/morula-engine/morula/net/internal/chat"
	"github.com/morula-engine/morula/net/internal/guard"
	"github.com/morula-engine/morula/net/internal/room"
	"github.com/morula-engine/morula/net/store"
)

// maxListed bounds the choices that an error lists.
const maxListed = 8

// target is one way to read whom a command is for: a player, or else the address, guest or account in ban.
type target struct {
	player *room.Person
	ban    store.Ban
	// rest are the words that follow, without options.
	rest []word
}

// String gives the form that means this target and no other.
func (t target) String() string {
	switch p := t.player; {
	case p == nil:
		return explicitTarget(t.ban)
	case p.Bot:
		return fmt.Sprintf("id:%d (%q, a bot)", p.ID, p.Name)
	case p.Left:
		return fmt.Sprintf("id:%d (%q, who has left)", p.ID, p.Name)
	default:
		return fmt.Sprintf("id:%d (%q)", p.ID, p.Name)
	}
}

func explicitTarget(ban store.Ban) string {
	if ban.Prefix.IsValid() {
		return "address:" + ban.Target()
	}
	return ban.Target()
}

func ambiguous[Choice any](choices []Choice, describe func(Choice) string) error {
	var listed []string
	for _, choice := range choices[:min(len(choices), maxListed)] {
		listed = append(listed, describe(choice))
	}
	if len(choices) > maxListed {
		listed = append(listed, fmt.Sprintf("%d more", len(choices)-maxListed))
	}
	return fmt.Errorf("that is ambiguous, so nothing was done. Choose %s", strings.Join(listed, " or "))
}

func called(p room.Person) string { return fmt.Sprintf("%q (%d)", p.Name, p.ID) }

// SubjectOf returns what bans know a client by.
func SubjectOf(who room.Identity) guard.Subject {
	return guard.Subject{Address: who.Address, Account: who.Account, Guest: who.Guest, Since: who.GuestSince}
}

func subjectOf(p room.Person) guard.Subject { return SubjectOf(p.Identity()) }

// samePerson reports whether two visits were by one person, as far as can be told.
func samePerson(a, b room.Person) bool {
	if a.Account == "" && a.Guest == "" {
		return a.ID == b.ID || !a.Bot && b.Account == "" && b.Guest == "" && a.Address == b.Address && a.Name == b.Name
	}
	return a.Account == b.Account && (a.Account != "" || a.Guest == b.Guest)
}

func looksLike(text string) func(name string) bool {
	skeleton := chat.Skeleton(text)
	return func(name string) bool { return name == text || skeleton != "" && chat.Skeleton(name) == skeleton }
}

// present lists the people and bots that the caller may see.
func (c *call) present() ([]room.Person, error) {
	if c.session == nil {
		return c.Hub.People(c.ctx, c.room)
	}
	people, err := c.Hub.People(c.ctx, c.session.Room())
	return slices.DeleteFunc(people, func(p room.Person) bool { return p.Room != c.session.Room() }), err
}

// departed lists the recent leavers that the caller may see, the latest first.
func (c *call) departed() []room.Person {
	if c.session == nil {
		return c.Departed(c.room)
	}
	return slices.DeleteFunc(c.Departed(""), func(p room.Person) bool { return p.Room != c.session.Room() })
}

// lookup says how a command's words may be read.
type lookup struct {
	// after is how many words follow the target, or anyWords.
	after int
	// leavers may be named as well, and addresses, guests and accounts.
	leavers, bans bool
	options       []string
}

const anyWords = -1

// find reads the rest of the line, which starts with a target. It tries every reading, and fails unless exactly one fits.
func (c *call) find(how lookup) (target, error) { return c.findIn(c.words(), how) }

func (c *call) findIn(words []word, how lookup) (target, error) {
	plain := withoutOptions(words)
	if len(plain) == 0 {
		c.fail(errors.New("a player is missing"))
	}
	if c.err != nil {
		return target{}, c.err
	}
	people, listErr := c.present()
	if how.leavers {
		people = append(people, c.departed()...)
	}
	literal, explicit, err := c.readLiteral(plain, people, how)
	named := findByName(people, plain, how.after)
	if len(plain) < len(words) { // What seems an option may be part of a name.
		named = append(named, findByName(people, words, how.after)...)
	}
	if explicit && c.has(optionConfirm) {
		named = nil
	}
	found := distinct(append(literal, named...))
	switch {
	case len(found) > 1 && explicit:
		return target{}, fmt.Errorf("%v has that for a name: use their id, or add %s if you mean %s", found[len(found)-1], optionConfirm, plain[0].text)
	case len(found) > 1:
		return target{}, ambiguous(found, target.String)
	case listErr != nil && len(literal) == 0: // The one who is meant may be in the room that did not answer.
		return target{}, listErr
	case err != nil && len(found) == 1:
		return target{}, fmt.Errorf("%w. If you mean the name, use %v", err, found[0])
	case err != nil:
		return target{}, err
	case len(found) == 0 && !plain[0].quoted && strings.HasPrefix(plain[0].text, `"`):
		return target{}, errors.New("a quote is not closed")
	case len(found) == 0:
		return target{}, c.notFound(people, plain, how)
	}
	c.allowOptions(words, how.options...)
	c.expect(found[0].rest, how.after)
	return found[0], c.err
}

func (c *call) expect(rest []word, count int) {
	switch {
	case count == anyWords:
	case len(rest) > count:
		c.fail(fmt.Errorf("%.40q is more than the command takes", join(rest[count:])))
	case len(rest) < count:
		c.fail(errors.New("the number is missing"))
	}
}

func (c *call) notFound(people []room.Person, words []word, how lookup) error {
	if named := findByName(people, words, anyWords); len(named) > 0 {
		c.expect(named[len(named)-1].rest, how.after)
	}
	if text := words[0].text; how.bans && c.session == nil && strings.ContainsAny(text, ".:") {
		return fmt.Errorf("%.64q is no player, and no address or range such as 203.0.113.0/24", text)
	}
	return fmt.Errorf("there is no player %.64q: players lists them", words[0].text)
}

// readLiteral reads the first word as an id, an address, a guest or an account, if it is one.
// It is explicit if it says which, as "id:12" does.
func (c *call) readLiteral(words []word, people []room.Person, how lookup) (_ []target, explicit bool, _ error) {
	text, found := words[0].text, target{rest: words[1:]}
	digits, explicit := strings.CutPrefix(strings.ToLower(text), "id:")
	if id, err := strconv.ParseUint(digits, 10, 64); err == nil {
		i := slices.IndexFunc(people, func(p room.Person) bool { return p.ID == id })
		if i < 0 {
			return nil, explicit, fmt.Errorf("there is no player with the id %d: players lists them", id)
		}
		found.player = &people[i]
		return []target{found}, explicit, nil
	}
	if !how.bans || c.session != nil { // A moderator neither sees nor names addresses.
		return nil, false, nil
	}
	var err error
	if found.ban, explicit, err = c.parseBanTarget(text); err != nil || found.ban.Target() == "" {
		return nil, explicit, err
	}
	return []target{found}, explicit, nil
}

// parseBanTarget reads an address or a range, or a word that starts with "address:", "guest:" or "account:".
// The ban names nobody if text is none of these.
func (c *call) parseBanTarget(text string) (ban store.Ban, explicit bool, err error) {
	switch kind, value, _ := strings.Cut(text, ":"); {
	case value != "" && strings.EqualFold(kind, "address"):
		ban.Prefix, err = guard.ParseBanned(value)
	case value != "" && strings.EqualFold(kind, "guest"):
		ban.Guest, err = c.wholeGuestID(value)
	case value != "" && strings.EqualFold(kind, "account"):
		ban.Account = value
	default:
		if prefix, err := guard.ParseBanned(text); err == nil {
			ban.Prefix = prefix
		}
		return ban, false, nil
	}
	return ban, true, err
}

// findByName returns everyone whose name looks like the first word, the first two, and so on.
func findByName(people []room.Person, words []word, after int) (found []target) {
	byName := map[string][]int{}
	key := func(name string) string {
		if skeleton := chat.Skeleton(name); skeleton != "" {
			return skeleton
		}
		return name
	}
	longest := 0
	for i, p := range people {
		byName[key(p.Name)], longest = append(byName[key(p.Name)], i), max(longest, len(p.Name))
	}
	for count := 1; count <= min(len(words), longest+1) && (count == 1 || !words[0].quoted); count++ {
		if rest := withoutOptions(words[count:]); after == anyWords || len(rest) == after {
			for _, i := range byName[key(join(words[:count]))] {
				found = append(found, target{player: &people[i], rest: rest})
			}
		}
	}
	return found
}

// distinct drops a second reading of the same player, and the earlier visits of someone who came back.
func distinct(targets []target) (kept []target) {
	for _, t := range targets {
		if !slices.ContainsFunc(kept, func(k target) bool {
			return t.player != nil && k.player != nil && (t.player.ID == k.player.ID || t.player.Left && samePerson(*t.player, *k.player))
		}) {
			kept = append(kept, t)
		}
	}
	return kept
}

// findOffender is find, for those whom the caller may act against.
func (c *call) findOffender(how lookup) (target, error) {
	found, err := c.find(how)
	switch who := found.player; {
	case err != nil || who == nil:
	case who.Bot:
		err = fmt.Errorf("%s is a bot", called(*who))
	case who.Moderator && c.session != nil:
		err = fmt.Errorf("%s is a moderator", called(*who))
	}
	return found, err
}
