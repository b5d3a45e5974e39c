package components

import (
	"context"
	"net/url"
	"time"
	_ "unsafe" // for go:linkname

	"go.etcd.io/etcd/api/v3/etcdserverpb"
	clientv3 "go.etcd.io/etcd/client/v3"
	etcdclient "go.etcd.io/etcd/client/v3/kubernetes"
	"go.etcd.io/etcd/server/v3/embed"
	"go.etcd.io/etcd/server/v3/etcdserver"
	"go.etcd.io/etcd/server/v3/etcdserver/api/v3rpc"
	"go.etcd.io/etcd/server/v3/proxy/grpcproxy/adapter"
	"go.etcd.io/etcd/server/v3/storage/wal"
	"google.golang.org/grpc"
	"k8s.io/apiserver/pkg/storage"
	"k8s.io/apiserver/pkg/storage/feature"
	"k8s.io/apiserver/pkg/storage/storagebackend"
)

// etcd wants its Unix sockets named like a host and a port.
var (
	etcdClientURL = url.URL{Scheme: "unix", Host: "etcd.sock:2379"}
	etcdPeerURL   = url.URL{Scheme: "unix", Host: "etcd.sock:2380"}
)

const etcdFolder = "etcd"

// startEtcd returns at once, since the API server has keys to make before it needs its storage.
func startEtcd(ctx context.Context) {
	var connect func() *etcdclient.Client
	ready := make(chan struct{})
	newStorageClient = func(storagebackend.TransportConfig) (*etcdclient.Client, error) {
		<-ready
		return connect(), nil
	}
	background("etcd", func() error {
		etcd, err := embed.StartEtcd(etcdConfig())
		if err != nil {
			return err
		}
		if connect, err = shareEtcd(ctx, etcd.Server); err != nil {
			return err
		}
		close(ready)
		return <-etcd.Err()
	})
}

func etcdConfig() *embed.Config {
	config := embed.NewConfig()
	config.Dir, config.LogLevel = etcdFolder, "error"
	// A killed process loses nothing without fsync. A power cut may lose the cluster, never a grade.
	config.UnsafeNoFsync = true
	config.TickMs, config.ElectionMs = 50, 250
	config.ListenClientUrls, config.AdvertiseClientUrls = []url.URL{etcdClientURL}, []url.URL{etcdClientURL}
	config.ListenPeerUrls, config.AdvertisePeerUrls = []url.URL{etcdPeerURL}, []url.URL{etcdPeerURL}
	config.InitialCluster = config.InitialClusterFromName(config.Name)
	config.EnableGRPCGateway = false
	// The log has each write at once. The database may follow at leisure, and wake an idle lab less.
	config.BackendBatchInterval = 2 * time.Second
	// A lone member has nobody to catch up, so it need not hold its history in memory.
	config.SnapshotCount, config.SnapshotCatchUpEntries = 1000, 10
	// etcd reserves two segments of 64 MB, and an exam keeps a sleeping cluster for each task.
	wal.SegmentSizeBytes = 2 << 20
	return config
}

// newStorageClient is how the API server reaches etcd, once for each resource.
//
//go:linkname newStorageClient k8s.io/apiserver/pkg/storage/storagebackend/factory.newETCD3Client
var newStorageClient func(storagebackend.TransportConfig) (*etcdclient.Client, error)

// shareEtcd gives the API server one connection in place of seventy, and turns its reads and
// writes into function calls.
func shareEtcd(ctx context.Context, server *etcdserver.EtcdServer) (connect func() *etcdclient.Client, err error) {
	<-server.ReadyNotify()
	shared, err := clientv3.New(clientv3.Config{Endpoints: []string{etcdClientURL.String()}, Logger: server.Logger()})
	if err != nil {
		return nil, err
	}
	// The API server would ask this of each client's endpoints, and the clients below have none.
	feature.DefaultFeatureSupportChecker.CheckClient(ctx, shared, storage.RequestWatchProgress)
	keys := directKV{adapter.KvServerToKvClient(v3rpc.NewQuotaKVServer(server)), clientv3.RetryKVClient(shared)}
	return func() *etcdclient.Client {
		client := &etcdclient.Client{Client: clientv3.NewCtxClient(ctx)}
		client.Kubernetes = client
		client.KV, client.Maintenance = clientv3.NewKVFromKVClient(keys, shared), shared.Maintenance
		client.Watcher, client.Lease = sharedWatcher{shared.Watcher}, clientv3.NewLease(shared)
		return client
	}, nil
}

// sharedWatcher carries every resource's watches on one stream, which outlives a deleted resource.
type sharedWatcher struct{ clientv3.Watcher }

func (sharedWatcher) Close() error { return nil }

// directKV is etcd's in-process client, which cannot stream.
type directKV struct {
	etcdserverpb.KVClient
	connected etcdserverpb.KVClient
}

func (kv directKV) RangeStream(ctx context.Context, request *etcdserverpb.RangeRequest, options ...grpc.CallOption) (etcdserverpb.KV_RangeStreamClient, error) {
	return kv.connected.RangeStream(ctx, request, options...)
}
