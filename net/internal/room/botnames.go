package room

import "strings"

// botNames has a prime number of names, so that any stride visits them all.
const botNames = "Acorn Amoeba Basil Beetle Biscuit Bramble Bubble Button Cactus Cinder Clover Cobalt Comet Cricket " +
	"Crumpet Dandelion Diatom Dumpling Echo Ember Fennel Fig Fizz Gecko Ginger Gizmo Hazel Hiccup Indigo Jelly " +
	"Juniper Kelp Kiwi Lentil Lichen Mango Marble Minnow Mochi Moss Nebula Newt Noodle Nutmeg Olive Orbit Otter " +
	"Paprika Pebble Pickle Plankton Pollen Pretzel Puddle Quark Quince Radish Ripple Saffron Sprout Squid Tadpole " +
	"Thistle Tofu Truffle Turnip Velvet Waffle Walnut Wasabi Yam"

// botName returns the nth name of a world's own order of them. The operator's own, if there are any, are taken in turn.
func botName(own []string, seed uint64, n int) string {
	if len(own) > 0 {
		return own[(seed+uint64(n))%uint64(len(own))]
	}
	names := strings.Fields(botNames)
	stride := 1 + int(seed%uint64(len(names)-1))
	return names[(n+1)*stride%len(names)]
}
