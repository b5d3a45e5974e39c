package layout

// WritesPath is where the API server answers with a number that grows at each write by anybody but
// Kubernetes' own components, and at each POST to this path. It outlasts a restart.
const WritesPath = "/ckalab/writes"

// WritesFile holds that number, as its length.
const WritesFile = "writes"
