# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Run a task every night, and once now
lesson: self-healing
order: 2
difficulty: medium
minutes: 6
host: control-plane
namespace: ((ns))

variants:
  - {ns: shop, job: report, hour: 2, minute: 30, retries: 2}
  - {ns: media, job: cleanup, hour: 4, minute: 15, retries: 1}
  - {ns: ledger, job: balance, hour: 23, minute: 45, retries: 3}

task: |
  In the namespace `((ns))`, create a CronJob `((job))` that runs the command `date` in the image `busybox:1.36`.

  - It runs once each day, at ((hour)):((minute)) on the cluster's 24-hour clock.
  - A run that is still busy makes it skip the next one.
  - The limit on retries, for a run that fails, is ((retries)).

  Then run it once now, as a Job named `((job))-now`. That Job must complete.

hints:
  - "`kubectl create cronjob ((job)) --image=... --schedule='...' --dry-run=client -o yaml -- date` gives you a start. A schedule begins with the minute."
  - "`concurrencyPolicy` belongs to the CronJob's spec. `backoffLimit` belongs to the spec of its `jobTemplate`."
  - "`kubectl create job NAME --from=cronjob/((job))` runs it now."

solution: |
  ```bash
  kubectl apply -n ((ns)) -f - <<'EOF'
  apiVersion: batch/v1
  kind: CronJob
  metadata:
    name: ((job))
  spec:
    schedule: "((minute)) ((hour)) * * *"
    concurrencyPolicy: Forbid
    jobTemplate:
      spec:
        backoffLimit: ((retries))
        template:
          spec:
            restartPolicy: Never
            containers:
              - name: main
                image: "busybox:1.36"
                command: [date]
  EOF
  kubectl create job ((job))-now -n ((ns)) --from=cronjob/((job))
  ```

checks:
  - id: schedule
    title: ((job)) runs date each day at ((hour)):((minute))
    points: 2
    assert:
      - cel:
          let: {cron: cronjob/((job))}
          expr: |
            !cron.spec.suspend && cron.spec.?timeZone.orValue('UTC') in ['UTC', 'Etc/UTC'] && cron.spec.schedule.trim().lowerAscii().matches(
              r'^((minute))\s+0?((hour))\s+(\*|\?|1-31)(/1)?\s+(\*|\?|1-12|jan-dec)(/1)?\s+(\*|\?|0-6|sun-sat|0,1,2,3,4,5,6)(/1)?$')
          message: Its schedule is not once a day at that time on the cluster's clock, or it is suspended.
      - cel:
          let: {cron: cronjob/((job))}
          expr: |
            cron.spec.jobTemplate.spec.template.spec.containers.exists(c, sameImage(c.image, 'busybox:1.36') &&
              (c.?command.orValue([]) + c.?args.orValue([])).map(word, string(word)).join(' ').matches(r'(^|-[a-z]*c|exec|[;&|(\n])\s*(\S*/)?date\b'))
          message: It does not run date in busybox:1.36.
  - id: rules
    title: Runs never overlap, and the limit on retries is ((retries))
    points: 2
    assert:
      - object: {of: cronjob/((job)), has: "spec: {concurrencyPolicy: Forbid, jobTemplate: {spec: {backoffLimit: ((retries))}}}"}
  - id: ran
    title: The Job ((job))-now has run it, and is complete
    points: 2
    assert:
      - running: {of: job/((job))-now}
      - cel:
          let: {cron: cronjob/((job)), job: job/((job))-now}
          expr: |
            [cron.spec.jobTemplate.spec, job.spec].map(s, s.template.spec.containers.map(c,
              [c.image] + c.?command.orValue([]) + c.?args.orValue([]))).distinct().size() == 1
          message: The Job does not run what the CronJob does.

answers:
  - name: kubectl create, a patch, and a Job of its own
    run: |
      kubectl create cronjob ((job)) -n ((ns)) --image=busybox:1.36 --schedule='((minute)) ((hour)) ? * 0-6' -- /bin/sh -c date
      kubectl patch cronjob ((job)) -n ((ns)) -p '{"spec": {"concurrencyPolicy": "Forbid", "jobTemplate": {"spec": {"backoffLimit": ((retries))}}}}'
      kubectl create job ((job))-now -n ((ns)) --image=busybox:1.36 -- /bin/sh -c date

nearMisses:
  - {name: every hour, fails: schedule, run: "kubectl create cronjob ((job)) -n ((ns)) --image=busybox:1.36 --schedule='((minute)) * * * *' -- date"}
  - name: a new run replaces the old
    fails: rules
    says: Replace
    run: |
      kubectl create cronjob ((job)) -n ((ns)) --image=busybox:1.36 --schedule='((minute)) ((hour)) * * *' -- date
      kubectl patch cronjob ((job)) -n ((ns)) -p '{"spec": {"concurrencyPolicy": "Replace", "jobTemplate": {"spec": {"backoffLimit": ((retries))}}}}'
  - name: the Job runs something else
    fails: ran
    says: does not run what
    run: |
      kubectl create cronjob ((job)) -n ((ns)) --image=busybox:1.36 --schedule='((minute)) ((hour)) * * *' -- date
      kubectl create job ((job))-now -n ((ns)) --image=busybox:1.36 -- true
  - name: it only prints the word
    fails: schedule
    says: does not run date
    run: |
      kubectl create cronjob ((job)) -n ((ns)) --image=busybox:1.36 --schedule='((minute)) ((hour)) * * *' -- echo date
