# Machines with the packages installed, on which `kubeadm init` has not been run.
needs: [kubeadm]
bare: true
extraMemory: 768
nodes:
  - name: control-plane
  - name: worker-1
  - name: worker-2
