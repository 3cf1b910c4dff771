"""What the clips earn on Shopee, and how often they are watched."""
