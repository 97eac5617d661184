// Gifdump decodes the GIF on its input with image/gif, and writes its frames as JSON.
package main

import (
	"encoding/json"
	"image/gif"
	"log"
	"os"
)

type frame struct {
	DelayMs int    `json:"delayMs"`
	RGB     []byte `json:"rgb"`
}

func main() {
	picture, err := gif.DecodeAll(os.Stdin)
	if err != nil {
		log.Fatal(err)
	}
	frames := make([]frame, len(picture.Image))
	for i, image := range picture.Image {
		frames[i].DelayMs = 10 * picture.Delay[i]
		for _, index := range image.Pix {
			r, g, b, _ := image.Palette[index].RGBA()
			frames[i].RGB = append(frames[i].RGB, byte(r), byte(g), byte(b))
		}
	}
	if err := json.NewEncoder(os.Stdout).Encode(frames); err != nil {
		log.Fatal(err)
	}
}
