#!/bin/bash
docker run --detach noisy && touch /root/fault
