package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/ckalab/ckalab/internal/cluster/embedded/images"
	"github.com/ckalab/ckalab/internal/lab"
	"github.com/ckalab/ckalab/internal/store/datafolder"
)

func (a *app) imageCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "image",
		Short: "Load and list the real images that labs can run",
		Args:  cobra.NoArgs,
		RunE:  func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	command.AddCommand(a.imageLoadCommand(), a.imageListCommand())
	return command
}

// imageStoreFlag adds --data, and returns the function that gives its images. A server may be using them.
func imageStoreFlag(command *cobra.Command) func() (images.Store, error) {
	data := command.Flags().String("data", "", dataUsage)
	return func() (images.Store, error) {
		// A lab has a home of its own, so the default would be a directory that no lab reads.
		if *data == "" && lab.Inside() != nil {
			return images.Store{}, errors.New("a lab does not know the server's data directory: run this outside the lab, or name the directory with --data")
		}
		dir, err := datafolder.Images(*data)
		return images.Store{Dir: dir}, err
	}
}

func (a *app) imageLoadCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "load FILE|REFERENCE",
		Short: "Put an image where labs find it, ahead of the catalogue",
		Long: fmt.Sprintf(`Load the images in a "docker save" or OCI archive, gzipped or not, or pull one public image.
Labs with real containers then use it ahead of the catalogue. It is safe while the server runs.
An image must be for this machine's architecture, and hold at most %d GiB and %d files.`, images.MaxSize>>30, images.MaxFiles),
		Example: "  ckalab image load redis:7\n  docker save my-app:v1 | ckalab image load /dev/stdin",
	}
	open := imageStoreFlag(command)
	command.RunE = func(command *cobra.Command, args []string) error {
		if len(args) != 1 || args[0] == "" {
			return errors.New("name one archive or image, as in: ckalab image load redis:7")
		}
		store, err := open()
		if err != nil {
			return err
		}
		loaded, err := store.Load(command.Context(), args[0])
		for _, image := range loaded {
			_, _ = fmt.Fprintf(a.Out, "Loaded %s (%s)\n", image.Reference, imageSize(image))
		}
		if errors.Is(err, images.ErrDenied) {
			return fmt.Errorf("%w: check the name or, if the image is private, load a file from `docker save`", err)
		}
		return err
	}
	return command
}

func (a *app) imageListCommand() *cobra.Command {
	command := &cobra.Command{Use: "list", Short: "List the images that were loaded, or pulled by a lab", Args: cobra.NoArgs}
	format := command.Flags().String("format", "text", "text or json")
	open := imageStoreFlag(command)
	command.RunE = func(*cobra.Command, []string) error {
		write := map[string]func(io.Writer, []images.Image) error{"text": imagesAsText, "json": imagesAsJSON}[*format]
		if write == nil {
			return fmt.Errorf("there is no format %q: use --format text or json", *format)
		}
		store, err := open()
		if err != nil {
			return err
		}
		all, err := store.List()
		if err != nil {
			return err
		}
		return write(a.Out, all)
	}
	return command
}

func imagesAsText(out io.Writer, all []images.Image) error {
	if len(all) == 0 {
		_, err := fmt.Fprintln(out, "There are no images yet, apart from the built-in stand-ins for nginx, busybox and other common ones.\nAdd one with: ckalab image load FILE|REFERENCE")
		return err
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintln(table, "IMAGE\tID\tSIZE\tSOURCE")
	for _, image := range all {
		_, _ = fmt.Fprintf(table, "%s\t%.12s\t%s\t%s\n", image.Reference, strings.TrimPrefix(image.ID, "sha256:"), imageSize(image), imageSource(image))
	}
	return table.Flush()
}

func imagesAsJSON(out io.Writer, all []images.Image) error {
	type entry struct {
		Reference string `json:"reference"`
		ID        string `json:"id"`
		Digest    string `json:"digest"`
		Size      int64  `json:"size"`
		Source    string `json:"source"`
	}
	entries := []entry{}
	for _, image := range all {
		entries = append(entries, entry{image.Reference, image.ID, image.Digest, image.Size, imageSource(image)})
	}
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	return encoder.Encode(map[string][]entry{"images": entries})
}

func imageSize(image images.Image) string {
	return fmt.Sprintf("%.1f MiB", float64(image.Size)/(1<<20))
}

func imageSource(image images.Image) string {
	if image.Loaded {
		return "loaded"
	}
	return "pulled"
}
