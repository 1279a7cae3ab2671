"""Running a profile: DVC, side-by-side jobs, Ray, the estimate, the search and `verify`."""
