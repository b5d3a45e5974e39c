#!/bin/sh
set -e
if [ "$1" = nginx ]; then
    for template in /etc/nginx/templates/*.template; do
        if [ -e "$template" ]; then
            echo "$0: this stand-in for nginx does not fill in $template: mount the finished file in /etc/nginx/conf.d" >&2
            exit 1
        fi
    done
    for script in /docker-entrypoint.d/*.sh; do
        if [ -x "$script" ]; then
            echo "$0: Launching $script"
            "$script"
        fi
    done
    echo "$0: Configuration complete; ready for start up"
fi
exec "$@"
