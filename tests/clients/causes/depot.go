// Each mode spends most of its time in the standard library or the collector, for one function.
package main

import (
	"encoding/json"
	"os"
	"sort"
	"sync"
)

type parcel struct {
	Name string
	Next *parcel
}

var kept []*parcel

//go:noinline
func sortParcels() {
	weights := make([]uint32, 100000)
	for i := range weights {
		weights[i] = uint32(i) * 2654435761
	}
	sort.Slice(weights, func(a, b int) bool { return weights[a] < weights[b] })
}

//go:noinline
func writeManifest(done *sync.WaitGroup) {
	defer done.Done()
	parcels := make([]parcel, 1000)
	for i := 0; i < 60; i++ {
		json.Marshal(parcels)
	}
}

//go:noinline
func wrapParcels() {
	kept = make([]*parcel, 100000)
	for i := range kept {
		kept[i] = &parcel{Next: &parcel{Next: &parcel{}}}
	}
}

func main() {
	for i := 0; i < 30; i++ {
		switch os.Args[1] {
		case "sort":
			sortParcels()
		case "garbage":
			wrapParcels()
		case "goroutines":
			var done sync.WaitGroup
			done.Add(2)
			go writeManifest(&done)
			go writeManifest(&done)
			done.Wait()
		}
	}
}
