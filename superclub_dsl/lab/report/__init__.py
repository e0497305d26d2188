"""The lab's figures as one offline page. Only this package needs the `report` extra."""
