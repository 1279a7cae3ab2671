"""One module for each stage of `dvc.yaml`: it reads inputs, calls the library, writes outputs."""
