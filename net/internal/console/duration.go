package console

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	day         = 24 * time.Hour
	maxDuration = 3650 * day
	forever     = time.Duration(math.MaxInt64)
)

var (
	amountPattern  = regexp.MustCompile(`(\d*\.?\d+)([a-zA-Z]+)`)
	compactPattern = regexp.MustCompile(`^(?:` + amountPattern.String() + `)+$`)
	// numberLike is the start of a word that someone may have meant as a time.
	numberLike = regexp.MustCompile(`^[-+.]?\d`)
)

func unitOf(name string) time.Duration {
	if name == "M" { // It may mean months.
		return 0
	}
	switch strings.ToLower(name) {
	case "s", "sec", "secs", "second", "seconds":
		return time.Second
	case "m", "min", "mins", "minute", "minutes":
		return time.Minute
	case "h", "hr", "hrs", "hour", "hours":
		return time.Hour
	case "d", "day", "days":
		return day
	case "w", "week", "weeks":
		return 7 * day
	case "mo", "month", "months":
		return 30 * day
	case "y", "year", "years":
		return 365 * day
	}
	return 0
}

// spelledNumber returns the value of a word such as "an" or "two", or 0.
func spelledNumber(text string) int {
	if text = strings.ToLower(text); text == "a" || text == "an" {
		return 1
	}
	return slices.Index(strings.Fields("one two three four five six seven eight nine ten"), text) + 1
}

// bare returns a word without the punctuation around it. A word in quotes is never part of a time.
func bare(words []word, i int) string {
	if i >= len(words) || words[i].quoted {
		return ""
	}
	return strings.TrimRight(strings.TrimLeft(words[i].text, "(["), ")].,:;!")
}

// readAmount reads "1h30m", "2 days" or "an hour" from the start of words. It returns how many it used, which may be 0.
func readAmount(words []word) (seconds float64, used int) {
	text, used := bare(words, 0), 1
	if unit := bare(words, 1); unitOf(unit) != 0 && !compactPattern.MatchString(text) {
		if count := spelledNumber(text); count > 0 && unit != "second" { // Not "a second offence".
			text = strconv.Itoa(count)
		}
		text, used = text+unit, 2
	}
	if !compactPattern.MatchString(text) {
		return 0, 0
	}
	for _, part := range amountPattern.FindAllStringSubmatch(text, -1) {
		count, err := strconv.ParseFloat(part[1], 64)
		if err != nil || unitOf(part[2]) == 0 {
			return 0, 0
		}
		seconds += count * unitOf(part[2]).Seconds()
	}
	return seconds, used
}

// readDuration reads a time such as "for 1 hour 30 minutes" or "forever" from the start of words.
func readDuration(words []word) (_ time.Duration, used int, _ error) {
	start := 0
	if strings.EqualFold(bare(words, 0), "for") {
		start = 1
	}
	if text := strings.ToLower(bare(words, start)); text == "forever" || text == "permanently" || start == 1 && len(words) == 2 && text == "good" {
		return forever, start + 1, nil
	}
	total := 0.0
	for used = start; ; {
		seconds, count := readAmount(words[used:])
		if count == 0 {
			break
		}
		total, used = total+seconds, used+count
	}
	switch {
	case used == start:
		return 0, 0, nil
	case total < 1 || total > maxDuration.Seconds():
		return 0, used, notATime(words[start:used])
	}
	return time.Duration(total * float64(time.Second)), used, nil
}

func notATime(words []word) error {
	return fmt.Errorf("%.40q is not a time such as 90s, 10m, 2h or 7d, from 1s to %dd: put it in quotes if it is the reason", join(words), maxDuration/day)
}

// splitDuration takes a time from the start or the end of words, and leaves the reason. The duration is 0 if there
// is none. What may be a time elsewhere is an error, so that it never becomes part of the reason for an endless ban.
func splitDuration(words []word) (_ time.Duration, reason []word, _ error) {
	for i := range words {
		duration, used, err := readDuration(words[i:])
		text := bare(words, i)
		switch {
		case err != nil:
			return 0, nil, err
		case used > 0 && i == 0:
			return duration, words[used:], nil
		case used > 0 && i+used == len(words) && spelledNumber(text) == 0: // Not "ten times a day".
			return duration, words[:i], nil
		case used > 0:
			return 0, nil, fmt.Errorf("%.40q may be the time: put the time first, or the reason in quotes", join(words[i:i+used]))
		case numberLike.MatchString(text) && (i == 0 || unitOf(bare(words, i+1)) != 0 || i == len(words)-1 && strings.Trim(text, "0123456789") != ""):
			return 0, nil, notATime(words[i : i+1])
		}
	}
	return 0, words, nil
}
