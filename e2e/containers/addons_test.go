package containers

import (
	"testing"

	"github.com/ckalab/ckalab/internal/cluster/embedded/images"
	"github.com/ckalab/ckalab/internal/cluster/embedded/images/imagetest"
	"github.com/ckalab/ckalab/internal/lab/labtest"
)

func TestAddons(t *testing.T) {
	labtest.Slow(t)
	t.Parallel()
	play(t, labtest.StartSpec(t, labtest.RealSpec(t, "")), map[string]func(scene){
		"an Ingress behind a load balancer": func(s scene) {
			s.run(webAndClient + `ckalab addon loadbalancer; ckalab addon ingress; k create ingress site --class lab --rule 'shop.test/*=web:80'`)
			s.comesToPrint(`address=$(k get ingress site -o jsonpath={.status.loadBalancer.ingress[0].ip}); echo $address
				k exec client -- wget -qO- -T 5 --header 'Host: shop.test' $address; k exec client -- wget -qO- -T 5 $address`, "198.51.100.", "Welcome to nginx!", "404")
		},
		"an autoscaler follows real use": func(s scene) {
			s.run(`k create deployment busy --image=busybox:1.36 -- sh -c 'while :; do head -c 20M /dev/zero | sha1sum; sleep 0.5; done'
				k set resources deployment busy --requests cpu=1m; k autoscale deployment busy --min 1 --max 2 --cpu 50%`)
			s.comesToPrint(`k describe hpa busy`, "New size: 2", "cpu resource utilization")
		},
	})
}

func TestRealImages(t *testing.T) {
	t.Parallel()
	spec, registry := labtest.RealSpec(t, ""), imagetest.Registry(t)
	spec.Containers.Pull = true
	nginx, busybox, redis := imagetest.Nginx(t, registry), imagetest.BusyBox(t, registry), imagetest.Redis(t, registry)
	if _, err := (images.Store{Dir: spec.Containers.Images}).Load(t.Context(), busybox); err != nil {
		t.Fatal(err)
	}
	s := newScene(t, labtest.StartSpec(t, spec))
	s.run(`k run web --expose --port 80 --image=` + nginx + `; k run cache --image=` + redis + `; k run absent --image=` + registry + `/debian/nginx:2
		k run client --image-pull-policy=Never --image=` + busybox + ` --command -- sleep 3600; ready web cache client`)
	s.comesToPrint(`k exec client -- sh -c "wget -qO- web.$NS.svc.cluster.local; test -e /.host || echo none of the host"; k logs web`, "Welcome to nginx!", "none of the host", "Wget")
	s.comesToPrint(`k exec cache -- redis-cli incrby n 42`, "42")
	s.comesToPrint(`k describe pod absent`, "ErrImagePull", "not found")
}
