"""Running an untrusted program, confined and measured. Nothing here depends on the problem.

The grader's `client` starts one `fork_server`, which forks a `supervisor` per concurrent job. They
exchange the types in `protocol`. For each job, the supervisor fills its `working_directory`, forks
a child or takes one from a template, confines it (`launcher`, `isolation`, `seccomp_filter`),
enforces its limits (`resource_monitor`) and rules out a full disk (`disk_space`).
"""
