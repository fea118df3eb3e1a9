"""`gate record`: calls a model, a judge or an evidence source, and stores what `gate run` replays."""
