"""What `gate record` stores beside a case for `gate run` to replay."""
