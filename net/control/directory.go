package control

import "slices"

// Listed returns the directory that the public may see, which has no unlisted rooms.
func (d *Directory) Listed() *Directory {
	return &Directory{Version: d.GetVersion(), Games: d.GetGames(), Rooms: slices.DeleteFunc(slices.Clone(d.GetRooms()), (*RoomInfo).GetUnlisted)}
}

// TakesStrangers reports whether a quick match may lead to the room.
func (r *RoomInfo) TakesStrangers() bool { return !r.GetLocked() && !r.GetUnlisted() }
