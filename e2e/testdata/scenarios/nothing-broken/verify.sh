#!/bin/bash
test ! -e /root/fault
