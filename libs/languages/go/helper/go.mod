module fixture-oracle/helper

go 1.22
