package core

// Bound lets the host of a private room choose a setting from Min to Max. A switch counts as 0 or 1.
type Bound struct {
	Name     string
	Min, Max float64
}

// Allows reports whether a resolved value is within the bound.
func (b Bound) Allows(value any) bool {
	number, isNumber := value.(float64)
	if on, isSwitch := value.(bool); on {
		number = 1
	} else if !isSwitch && !isNumber {
		return false
	}
	return number >= b.Min && number <= b.Max
}
