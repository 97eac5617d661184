package core

import (
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Setting describes one thing that an operator may change.
type Setting struct {
	Name string
	// Default is a float64, a bool or a string, and so is every value of the setting.
	Default any
	// Min and Max bound a number, or the length of a text.
	Min, Max float64
	// Whole allows only whole numbers.
	Whole bool
	Help  string
}

// Values holds settings by name.
type Values map[string]any

// RoomSettings are the settings that every game has. The host acts on them.
type RoomSettings struct {
	LeaderboardRate float64 `setting:"LEADERBOARD_TPS" default:"2" range:"0.1 20" help:"Leaderboard updates a second"`
	MinimapRate     float64 `setting:"MINIMAP_TPS" default:"5" range:"0.1 20" help:"Minimap updates a second"`
	NameLength      int     `setting:"PLAYER_NAME_MAX_LENGTH" default:"16" range:"1 64" help:"Characters kept of a name"`
	ReconnectMs     float64 `setting:"SOCKET_RECONNECT" default:"15000" range:"0 600000" help:"Real ms for which a dropped player's seat is held"`
	BacklogBytes    int     `setting:"SOCKET_WATERMARK" default:"1048576" range:"4096 67108864" help:"Most bytes kept for a client that is not reading"`
	Chat            bool    `setting:"CHAT_ENABLED" default:"true" help:"Pass on players' chat"`
	ChatHistory     int     `setting:"CHAT_HISTORY" default:"25" range:"0 200" help:"Lines of chat shown to a newcomer"`
	PlainText       bool    `setting:"FORCE_UTF8" default:"false" help:"Keep only Latin-1 characters in names and chat"`
	NoNotices       bool    `setting:"IGNORE_LOG" default:"false" help:"Leave joins, leaves and other notices out of the chat"`
	MinimapShows    string  `setting:"MINIMAP_SHOWS" default:"all" range:"3 5" help:"Whom the minimap shows beside one's party: all, team or party"`
	PartySize       int     `setting:"PARTY_SIZE" default:"8" range:"0 64" help:"Most people of one party in a room; 0 turns parties off"`
	Spectators      int     `setting:"SPECTATORS" default:"16" range:"0 1000" help:"Most people who watch without a seat"`
	MatchSeconds    float64 `setting:"MATCH_TIME" default:"0" range:"0 64800" help:"Real seconds after which a match that began in a lobby ends; 0 is off"`
}

// SettingsOf lists the settings that the fields of the struct T declare in their
// tags, as RoomSettings does. Numbers and texts need a range. It panics on a bad tag.
func SettingsOf[T any]() []Setting {
	var settings []Setting
	for field := range reflect.TypeFor[T]().Fields() {
		s := Setting{Name: field.Tag.Get("setting"), Help: field.Tag.Get("help")}
		if s.Name == "" {
			continue
		}
		var err error
		switch text := field.Tag.Get("default"); field.Type.Kind() {
		case reflect.Bool:
			s.Default, err = strconv.ParseBool(text)
		case reflect.String:
			s.Default = text
		default:
			s.Whole = field.Type.Kind() == reflect.Int
			s.Default, err = strconv.ParseFloat(text, 64)
		}
		if err == nil && field.Type.Kind() != reflect.Bool {
			_, err = fmt.Sscan(field.Tag.Get("range"), &s.Min, &s.Max)
		}
		if err != nil {
			panic(fmt.Sprintf("core: the tags of setting %s: %v", s.Name, err))
		}
		settings = append(settings, s)
	}
	return settings
}

// Read returns resolved values as the struct that declared them.
func Read[T any](values Values) T {
	var settings T
	for field, place := range reflect.ValueOf(&settings).Elem().Fields() {
		if value, ok := values[field.Tag.Get("setting")]; ok {
			place.Set(reflect.ValueOf(value).Convert(field.Type))
		}
	}
	return settings
}

// Allowed says in words which values the setting takes.
func (s Setting) Allowed() string {
	low, high := strconv.FormatFloat(s.Min, 'f', -1, 64), strconv.FormatFloat(s.Max, 'f', -1, 64)
	switch s.Default.(type) {
	case bool:
		return "true or false"
	case string:
		return "a text of " + low + " to " + high + " characters"
	}
	if s.Whole {
		return "a whole number from " + low + " to " + high
	}
	return "a number from " + low + " to " + high
}

// accept returns value in the setting's own type. Forms with one possible
// meaning pass too: a number or a switch in quotes, and 0 or 1 for a switch.
func (s Setting) accept(value any) (any, bool) {
	text, isText := value.(string)
	if _, wantsText := s.Default.(string); wantsText {
		length := float64(utf8.RuneCountInString(text))
		return text, isText && length >= s.Min && length <= s.Max
	}
	text = strings.ToLower(strings.TrimSpace(fmt.Sprint(value)))
	if _, wantsSwitch := s.Default.(bool); wantsSwitch {
		on := text == "true" || text == "1"
		return on, on || text == "false" || text == "0"
	}
	number, err := strconv.ParseFloat(text, 64)
	return number, err == nil && number >= s.Min && number <= s.Max && (!s.Whole || number == math.Trunc(number))
}
