// Package ruleset keeps an nftables table equal to a draft, and knows nothing of Pods or Services.
// Chains and sets are named by their content and never change. So a table of any size is built in
// batches that fit netlink's buffers, while packets still see the old rules, and then switched at once.
package ruleset
