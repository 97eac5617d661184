package chat

import "testing"

func TestNamesThatLookAlikeShareASkeleton(t *testing.T) {
	for _, pair := range [][2]string{
		{"Ann", "ANN"}, {"Ann", "\u0410nn"}, {"Ann", "Ａｎｎ"}, {"Ann", "A\u200dnn"}, {"Zoë", "Zoe"}, {"Bill", "BiII"}, {"Bill", "BILL"},
		{"Red Fox", "RedFox"}, {"Bob", "B0b"}, {"TOM", "Torn"}, {"Ann", "𝐀𝐧𝐧"},
	} {
		if Skeleton(pair[0]) != Skeleton(pair[1]) {
			t.Errorf("%q and %q differ", pair[0], pair[1])
		}
	}
	for _, pair := range [][2]string{{"Ann", "Anna"}, {"Ann", "Ann 2"}, {"细胞", "细菌"}, {"काम", "कम"}} {
		if Skeleton(pair[0]) == Skeleton(pair[1]) {
			t.Errorf("%q and %q are alike", pair[0], pair[1])
		}
	}
}

func TestTheServersNameIsReserved(t *testing.T) {
	for name, want := range map[string]bool{
		"SERVER": true, "[Server]": true, "SЕRVЕR:": true, "ＳＥＲＶＥＲ": true, "S E R V E R": true, "SERVER 1": true,
		"Observer": false, "Server Sam": false, "": false,
	} {
		if IsReserved(name) != want {
			t.Errorf("IsReserved(%q) is %v", name, !want)
		}
	}
}
