# Fit one table with each optimizer of ADMGs2. Print the seconds and log-likelihood of the fastest.
# Arguments: a CSV of counts, whose columns are the vertices in order; edges; the limit in seconds;
# the model.
suppressMessages(library(ADMGs2))
arguments <- commandArgs(trailingOnly = TRUE)
# r = TRUE is the nested model, which is timed by the processor's clock.
nested <- arguments[4] == "nested"
now <- function() if (nested) sum(proc.time()[1:2]) else as.numeric(Sys.time())
counts <- read.csv(arguments[1])
vertices <- head(names(counts), -1)
graph <- graphCr(paste(c(vertices, arguments[2]), collapse = ", "))
stopifnot(identical(graph$vnames, vertices))
table <- array(0, sapply(counts[vertices], max) + 1)
table[as.matrix(counts[vertices]) + 1] <- counts$count

best <- c(as.numeric(arguments[3]), NA)
settings <- list(list(), list(sparse = TRUE), list(use_optim = FALSE))
for (setting in settings) {
  # The first run may include compiling R's byte code.
  for (run in seq_len(if (best[1] < 2 || is.na(best[2])) 2 else 1)) {
    setTimeLimit(elapsed = 2 * best[1] + 1, transient = TRUE)
    start <- now()
    fit <- try(suppressWarnings(do.call(fitADMG, c(list(table, graph, r = nested, SEs = FALSE), setting))), TRUE)
    seconds <- now() - start
    setTimeLimit()
    if (inherits(fit, "try-error")) break
    if (seconds < best[1]) best <- c(seconds, fit$ll)
  }
}
cat(format(best, digits = 15), "\n")
